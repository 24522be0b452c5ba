"""Print the designs that a search judges a second: `python benchmarks/judging.py [RULESET...]`.

It uses only the public API, so that any version of Starkeel can be measured alike. Times are of
the processor, on one core. A whole run includes its finals, which take the same time however long
the search is. So the search alone is measured as the difference between a long run and a short one.
"""

import sys
import time

import starkeel

SEEDS = (1, 2)
SHORT = 1  # steps
LONG = 6


def designs_and_seconds(example: starkeel.Design, steps: int) -> tuple[int, float]:
    name = example.rules.ruleset.id
    designs = 0
    started = time.process_time()
    for seed in SEEDS:
        found = starkeel.optimize(name, example.price, against=example, steps=steps, seed=seed)
        designs += found.work.designs
    return designs, time.process_time() - started


def main(names: list[str]) -> None:
    print("| Designs a second | Searching | Whole run |\n| --- | ---: | ---: |")
    for name in names or starkeel.ruleset_names():
        example = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
        starkeel.simulate(example, example, battles=1)  # compile the rules first
        few, short_seconds = designs_and_seconds(example, SHORT)
        many, long_seconds = designs_and_seconds(example, LONG)
        searching = (many - few) / (long_seconds - short_seconds)
        print(f"| {name} | {searching:,.0f} | {many / long_seconds:,.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
