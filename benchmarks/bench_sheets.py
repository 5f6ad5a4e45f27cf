import tempfile

from harness import COMMAND, measure, process


def main() -> None:
    for seed in (0, 1, 2):  # each seed takes other types
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--topic", "all", "--count", 8, "--variants", 100, "--seed", seed, "-o", folder]
            used = process([*COMMAND, "exercises", *flags])
        measure(f"100 variants of 8 exercises, seed {seed}", used, most_seconds=60, most_megabytes=500)
