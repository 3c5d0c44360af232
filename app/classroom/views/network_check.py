"""Trying the network with one phone, before the class."""

from flask import Response, render_template, request, url_for

from ...web import addresses
from ...web.errors import refuse
from ...web.i18n import _
from ...web.qr import qr_response
from .. import invitation
from ..state import classes
from .routes import for_anyone, for_teachers


@for_teachers.get("/network")
def try_network() -> str:
    return render_template(
        "classroom/network.html",
        invitation=invitation.Invitation(),
        choices=invitation.choices(),
        chosen=invitation.chosen(),
    )


@for_teachers.post("/network")
def choose_address() -> Response:
    address = request.form.get("address", "")
    if address not in invitation.choices():
        refuse(
            409, "no_address", _("This computer no longer has that address. Go back and reload.")
        )
    invitation.choose(address)
    return addresses.redirect_to(url_for(".try_network"))


@for_teachers.get("/qr.svg")
@for_teachers.get("/rooms/<room:id>/qr.svg")
def qr(id: str | None = None) -> Response:
    return qr_response(invitation.Invitation(classes().room(id) if id else None).link)


@for_anyone.get("/join/hello")
def hello() -> str:
    return render_template("classroom/hello.html")
