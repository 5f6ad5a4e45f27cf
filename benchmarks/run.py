"""Print the benchmarks as Markdown tables: `python benchmarks/run.py [NAME ...]`."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent

if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py")):
        print(f"\n### {name}\n\n| Task | exactgames | Peer | Ratio | Target |\n|---|---|---|---|---|", flush=True)
        # In a process of its own, since a command's peak memory starts from that of its parent.
        subprocess.run([sys.executable, "-c", f"import bench_{name}; bench_{name}.main()"], cwd=HERE, check=True)
