"""What the services share: their context, and two ways of keeping up with the hall."""

from stakehall.service.context import Context, now_ms
from stakehall.service.escrows import Escrows
from stakehall.service.views import Then, ViewFeed, Watch

__all__ = ["Context", "Escrows", "Then", "ViewFeed", "Watch", "now_ms"]
