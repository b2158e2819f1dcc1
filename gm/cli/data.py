"""Commands for a league's stored data: check it, publish it, keep it and move it."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from gm.cli.common import AsJson, Slug, open_home, warn
from gm.cli.output import progress, show_json
from gm.errors import Refusal

NewFile = Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")]
OldFile = Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def verify(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(metavar="SLUG|FILE", help="A league, or an export.")],
    as_json: AsJson = False,
) -> None:
    """Replay a league's history, and name the first week that differs."""
    from gm.service.admin import backup
    from gm.service.config.home_file import FILE
    from gm.service.turns import verify

    path = Path(subject)
    is_file = (
        path.suffix or len(path.parts) > 1 or (path.is_file() and not (context.obj / FILE).exists())
    )
    source = backup.open_copy(path) if is_file else nullcontext(open_home(context).database)
    with source as database, progress("Replaying") as report:
        slugs = verify.slugs_in(database) if is_file else [subject]
        verdicts = [verify.verify(database, slug, report) for slug in slugs]
    if not verdicts:
        raise Refusal(f"{subject} holds no league, so there is nothing to verify.")
    worst = next((verdict for verdict in verdicts if verdict.difference), verdicts[0])
    if as_json:
        show_json({"ok": worst.difference is None, **vars(worst), "leagues": verdicts})
    if worst.difference:
        raise Refusal(
            f"{worst.slug}: season {worst.season}, week {worst.week} differs: "
            f"{worst.difference}.\nThe weeks before it are sound. Compare it with a backup."
        )
    for verdict in () if as_json else verdicts:
        if verdict.older_rules:
            print(
                f"{verdict.slug}: {verdict.older_rules} week(s), up to "
                f"{verdict.older_rules_until}, were played under an earlier release's rules.\n"
                "Checked: their dice keys, orders and digests, so they are as they were reported.\n"
                "Not checked: that those orders and dice give those results. Only the release "
                "that played them can replay them."
            )
        if verdict.replayed or not verdict.older_rules:
            print(f"{verdict.slug}: {verdict.replayed} week(s) replayed, and every one agrees.")
        if verdict.redacted:
            print(
                f"gm forget erased an address from {verdict.redacted} week(s), so the digests in "
                "their own reports cannot vouch for them."
            )
        print(f"The last digest, to compare with that week's report: {verdict.digest}")


def archive(
    context: typer.Context,
    slug: Slug,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The site's folder.")],
) -> None:
    """Write the league's public site, or bring it up to date."""
    from gm.service.admin.archive import write_archive, write_index

    home = open_home(context)
    with progress("Writing the archive") as report:
        problems = write_archive(home, slug, folder, report)
    if folder.resolve().name == slug.lower():
        problems += write_index(home, folder.resolve().parent)
    for problem in problems:
        warn(problem)
    print(f"The front page is {(folder / 'index.html').resolve()}")


def backup(context: typer.Context, file: NewFile, force: Force = False) -> None:
    """Copy the whole home to one file. The daemon may be running."""
    from gm.service.admin import backup

    backup.backup(open_home(context), file, replace=force)
    print(f"Wrote {file}. It holds every secret but the passwords: keep it private.")


def restore(
    context: typer.Context,
    file: OldFile,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Replace the leagues here.")] = False,
) -> None:
    """Bring a backup back, here or in a new folder. Stop the daemon first."""
    from gm.service.admin import restore

    restored = restore.restore(context.obj, file, overwrite=yes)
    kept = f" What was here before is in {restored.kept}." if restored.kept else ""
    print(f"Restored.{kept}")
    for warning in restored.warnings:
        warn(warning)
    print("Passwords and certificate files are not in a backup: gm doctor says if any is missing.")


def export(
    context: typer.Context,
    slug: Slug,
    file: NewFile,
    referee: Annotated[
        bool, typer.Option("--referee", help="Finished seasons only, for gm verify.")
    ] = False,
    force: Force = False,
) -> None:
    """Write one league to a file, to move it or have it checked."""
    from gm.service.admin import export

    export.export(open_home(context), slug, file, referee=referee, replace=force)
    use = (
        f"A referee checks it with: gm verify {file}"
        if referee
        else "It holds secrets: keep it private."
    )
    print(f"Wrote {file}. {use}")


def import_league(
    context: typer.Context,
    file: OldFile,
    slug: Annotated[str | None, typer.Option("--as", metavar="SLUG", help="A new slug.")] = None,
) -> None:
    """Add an exported league to this home."""
    from gm.service.admin import export

    slug = export.import_league(open_home(context), file, slug)
    print(f"Imported {slug}. Pause it in its old home, or both will play it.")
