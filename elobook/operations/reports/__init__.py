"""Putting reports into the registry. Every door comes to `run.import_report`, which makes a plan and carries it out.

`plan` asks three questions of each tournament, and writes nothing:

- Who played? `match_players`, with `newcomers`, `guests` and `player_checks`.
- On which ratings? `adopted_ratings`.
- Is it stored already? `match_tournament`, with `repeats` and `difference` to say so.

Then `write` stores the new tournaments, and `revise` changes those that came again.
"""
