"""The fight page. It is the same empty page for everybody, and all that it shows comes through the API."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response

from tiltyard.errors import InputError
from tiltyard.web.server.guard import notice
from tiltyard.web.server.site import site

STATIC = Path(__file__).parent / "static"
_PAGE = STATIC / "page.html"
# Should a name ever get into the page as markup, it still cannot run or send anything. Vue needs `eval`.
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
}

router = APIRouter(include_in_schema=False)


@router.get("/fights/{fight}")
async def gm_page(fight: str) -> Response:
    try:
        await site().tables.open(fight)
    except InputError as error:
        return notice(404, str(error), home=True)
    return FileResponse(_PAGE, headers=_POLICY)


@router.get("/join/{token}")
async def player_page(token: str) -> Response:
    return FileResponse(_PAGE, headers=_POLICY)
