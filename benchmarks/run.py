"""Print the benchmarks as Markdown tables: `python benchmarks/run.py [NAME ...]`."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    ):
        print(f"\n### {name}\n\n| Task | exactgames | Peer | Ratio | Target |\n|---|---|---|---|---|")
        import_module(f"bench_{name}").main()
