"""What a rule system needs to seat several players aboard one ship."""

from starkeel.core.battle.crew import Crew, Post, RollPrompt, SeatView, StationAction, StationForm

__all__ = ["Crew", "Post", "RollPrompt", "SeatView", "StationAction", "StationForm"]
