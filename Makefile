# Each target sets up what it needs in .venv. Needs Python 3.11 or later: make PYTHON=python3.11
PYTHON ?= python3
BIN := .venv/bin

# Python's images often set this, and then each process that a test starts compiles the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint messages bench chaos screenshots reference

run: .venv/has-demo .venv/has-postgres
	@exec $(BIN)/python -m bot.cli.start

# The large boards' kernels are compiled first, or several workers would do it at the same time.
# Many tests wait on a process or a database, so four workers pay even on two cores.
test: .venv/has-test
	$(BIN)/python -m bot solve ntt "1 2 3 4/5 6 7 8/9 10 11 12/. . . ." > /dev/null
	$(BIN)/python -m bot solve tactix 5x5 > /dev/null
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/has-test
	$(BIN)/python -m bot.text.template

bench: .venv/has-test .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

chaos: .venv/has-test
	$(BIN)/python -m tests.chaos $(ARGS)

screenshots: .venv/has-test
	$(BIN)/python -m tests.simulated.screenshots $(ARGS)

reference: .venv/has-test
	$(BIN)/python -m tests.manual.reference

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "nttbot needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@
