"""Long work in a browser, which has web workers in place of processes.

The app's own Python starts a web worker for the job (`workers`). The job may ask for helpers, one
for each other core, and share out its tasks among them (`pool`). `inside` is what they all run.
The page's scripts carry the messages, as the module `web_workers`.
"""
