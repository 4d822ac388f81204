"""From runs to summaries, tests and verdicts. Nothing here trains, or words a result."""
