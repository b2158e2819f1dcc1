"""Searching a site's folder, its downloads and its own index included."""

import zipfile


def site_text(folder):
    contents = []
    for file in folder.rglob("*"):
        if file.suffix == ".zip":
            with zipfile.ZipFile(file) as archive:
                contents += map(archive.read, archive.namelist())
        elif file.is_file():
            contents.append(file.read_bytes())
    return b"\n".join(contents).decode(errors="replace")
