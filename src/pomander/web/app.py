"""Put the API, the page and the guards together, and turn failures into messages."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

import pomander
from pomander.collection import Collection, NotFoundError
from pomander.collection.database import printable
from pomander.errors import InputError, PomanderError
from pomander.formats.limits import MAX_TEXT_LENGTH
from pomander.vocabulary import Vocabulary
from pomander.web.explorer import Explorer
from pomander.web.guards import MAX_UPLOAD_BYTES, Guards
from pomander.web.routes import compare, items, search, sources, verdicts
from pomander.web.schemas import Problem

_STATIC = Path(__file__).with_name("static")
_PAGES = ("", "sources/{id:path}", "search", "items/{id}", "compare", "verdicts", "reference")
_MOST_BYTES_PER_CHARACTER = 4


def create_app(
    collection: Collection | None = None,
    *,
    vocabulary: Vocabulary | None = None,
    profile: Path | None = None,
    host: str = "127.0.0.1",
) -> FastAPI:
    """The explorer as an ASGI application, for a server that listens on `host`."""
    app = FastAPI(
        title="Pomander",
        version=pomander.__version__,
        description="Everything on the explorer's pages comes from these requests.",
        openapi_url="/api/openapi.json",
        # FastAPI's own reference pages load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        form_limits={"max_files": 1, "max_part_size": MAX_TEXT_LENGTH * _MOST_BYTES_PER_CHARACTER},
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            PomanderError: _report,
            OSError: _report,
            404: _not_found,
            RequestValidationError: _report,
        },
    )
    app.state.explorer = explorer = Explorer(collection, vocabulary, profile)
    if profile:
        explorer.matcher()  # A wrong profile is refused now, not at the first comparison.
    # For uploads that state no length. The guards see the others first, and name the limit.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_UPLOAD_BYTES)
    app.add_middleware(Guards, host=host)
    for module in (sources, search, items, verdicts, compare):
        app.include_router(module.router, prefix="/api")
    for path in _PAGES:
        app.add_api_route(f"/{path}", _page, include_in_schema=False)
    # Windows' registry often calls scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


async def _page() -> FileResponse:
    return FileResponse(_STATIC / "index.html")


async def _not_found(request: Request, error: Exception) -> Response:
    if request.url.path.startswith(("/api/", "/static/")):
        return JSONResponse({"detail": "There is nothing at this address."}, 404)
    return FileResponse(_STATIC / "index.html", 404)


async def _report(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        return JSONResponse({"detail": " ".join(faults)}, 400)
    if isinstance(error, InputError):
        status = 404 if isinstance(error, NotFoundError) else 400
    else:
        status = 503  # The model, the disk or the collection failed, not the request.
    return JSONResponse({"detail": printable(str(error))}, status)
