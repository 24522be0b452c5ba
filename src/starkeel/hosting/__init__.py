"""Games that run themselves: playing on a schedule, and posting the news to Discord.

All of it works through `HostedGame`, which a battle and a campaign both meet. Its settings and
progress are notes in the game's own file, so they outlast a restart and move with the file.
"""
