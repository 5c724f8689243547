"""`stats` and `practice`: what a player's saved games show, and drills on their mistakes."""
