"""Pages that run a command as a job, and the page of a job's result."""
