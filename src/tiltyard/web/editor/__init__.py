"""The encounter editor, made from a system's own models."""


def register() -> None:
    from tiltyard.web.editor import page

    page.register()
