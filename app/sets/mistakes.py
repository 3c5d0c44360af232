"""What is wrong with a posted form, and where."""

from ..web.i18n import _


class Mistake(Exception):
    """`control` is the id of the control to mend, and `message` is in the reader's language."""

    def __init__(self, control: str, message: str) -> None:
        super().__init__(message)
        self.control, self.message = control, message


def typed_text(text: str, control: str, label: str, most: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > most:
        message = _(
            "%(field)s is longer than the limit of %(n)s characters.",
            field=label,
            n=format(most, ","),
        )
        raise Mistake(control, message)
    return text
