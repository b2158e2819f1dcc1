"""Work that the daemon does on a timer: due turns, reminders, previews and heartbeats."""
