"""What a game or a dialog implements, to be handed finished presses and to fill the screens."""

from tminus_board.pins import GM

from .. import NEVER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tminus_rules.session import Session


class Mode:
    """Has the pads for a while. `api.now.ms` is the time of the press being handled."""

    def view(self, pad: int) -> tuple | None:
        """The pad's widgets, from the state alone. None leaves the pad to what lies beneath.

        Every pad is asked again after each press, and when `due_in_ms` has passed. Clock digits
        tick by themselves in between.
        """
        raise NotImplementedError

    def captions(self, pad: int) -> tuple:
        """For a phone: the label of each button that `hints` lacks, and words for any picture."""
        return ()

    def press(self, pad: int, button: int, held: bool) -> None:
        raise NotImplementedError

    def holds(self, pad: int, button: int) -> bool:
        """Whether holding the button means something now. If so, a tap acts on release."""
        return False

    def repeats(self, pad: int, button: int) -> bool:
        """Whether the button, kept down, is pressed again and again."""
        return False

    def turn(self) -> int:
        """The seat that play waits for, or 0."""
        return 0

    def context(self) -> object:
        """A hold, or a tap that acts on release, is dropped if this has changed since contact."""
        return None

    def due_in_ms(self) -> int:
        """How long until `changed` must be called, though nobody presses. At least 1.

        It is asked once after each press and each `changed`, not on every pass of the loop.
        """
        return NEVER_MS

    def changed(self, action: tuple | None) -> None:
        """The action has been taken or, given None, the time in `due_in_ms` has passed."""


class Dialog(Mode):
    """Lies over the game, on the GM's screen, while the clocks are stopped."""

    modes: "Any"  # the stack that it is on, once it is open
    leads_to_a_new_game = False

    def takes(self, pad: int) -> bool:
        """Whether the pad's presses come here."""
        return pad == GM

    def refusal(self, pad: int, button: int, held: bool) -> str | None:
        """Why the press does nothing, or None."""
        return None if self.takes(pad) else "Wait for the GM's pad"

    def settings_changed(self) -> None:
        """A host has saved settings. A dialog that shows or holds any must read them again."""

    def menu_on(self, pad: int) -> "Any":
        """The `Menu` that the pad shows, if any, so that a phone can list it whole."""
        return None

    def closed(self) -> None:
        """It has left the stack."""


class Game(Mode):
    """One game's pads: the clock's side of `SceneGame`, which is what a game builds on.

    The clock itself handles the GM's UNDO and PAUSE, and the GM's + during a pause, which opens the
    menu. PAUSE opens it too where there is nothing to pause. Refusals and other notices are laid
    over the rows above the bottom one, and faults over the GM's top row.
    """

    plays_on_the_hub = False  # whether the GM's pad is enough, so that having no other is no fault
    needs_gm = True  # if not, the players are offered it on their own pads, as after a power cut
    ahead: tuple = ()  # modules that a press may soon need, to be loaded if the heap has room

    def __init__(self, session: "Session") -> None:
        self.session = session

    def describe(self, action: tuple) -> str:
        """One of the game's actions in a few words, to follow "Undo: "."""
        raise NotImplementedError

    def summary(self) -> str:
        """Where the game stands, in three rows or 90 characters, for the list of saved games."""
        raise NotImplementedError

    def menu(self) -> list:
        """The game's own entries in the GM's menu, as (label, function)."""
        return []

    def quiet(self) -> bool:
        """Whether a press is unlikely just now, so that the flash may stall the clock for 45 ms.

        It is asked on every pass of the loop, so it must not allocate.
        """
        raise NotImplementedError
