# Every target sets up what it needs in $(VENV).
PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

# Two workers of one CPU thread each, with a cache of their own. A huge hub timeout overflows in its HTTP client.
NBDEV_TEST = cache=$$(mktemp -d); trap 'rm -rf "$$cache"' EXIT; \
	STROKEFUSION_CACHE=$$cache STROKEFUSION_DEVICE=cpu OMP_NUM_THREADS=1 HF_HUB_ETAG_TIMEOUT=300 \
	nbdev_test --n-workers 2 --timing

# A regular expression for the notebooks that have a cell with this flag.
notebooks_flagged = $(shell grep -rlE '"\#\| $(1)\b' nbs --include='*.ipynb' | xargs -n 1 basename | paste -s -d '|' -)

.PHONY: demo lab test test-real test-slow test-browser test-site lint export outputs readme docs

demo: $(VENV)/.base  ## draw some sketches
	strokefusion sample cat bicycle owl sailboat teapot cactus -n 8 --seed 0 -o demo.svg

lab: $(VENV)/.lab  ## open the tour in JupyterLab
	jupyter lab --ServerApp.root_dir=. nbs/guide/01_tour.ipynb

test: $(VENV)/.dev  ## run every notebook
	$(NBDEV_TEST)

test-real: $(VENV)/.dev  ## the checks that need the data sets in STROKEFUSION_DATA
	@test -d "$(STROKEFUSION_DATA)" || { echo "Set STROKEFUSION_DATA; see nbs/checks/08_real_data.ipynb." >&2; exit 2; }
	$(NBDEV_TEST) --flags real --file-re '$(call notebooks_flagged,real)'

test-slow: $(VENV)/.dev  ## the full-size autoencoder overfits from five seeds; needs STROKEFUSION_DATA too
	$(NBDEV_TEST) --flags slow --file-re '$(call notebooks_flagged,slow)'

test-browser: $(VENV)/.dev  ## drive the widgets in JupyterLab; needs Chromium
	$(NBDEV_TEST) --flags browser --file-re '_browser'

test-site: docs  ## build the site and check its links
	$(NBDEV_TEST) --flags site --file-re '_site'

lint: $(VENV)/.dev
	ruff check .
	ruff format --check nbs setup.py
	mypy
	lint-imports

export: $(VENV)/.dev  ## write strokefusion/ from the notebooks
	nbdev-export

NOTEBOOKS ?= $(filter-out nbs/checks/%,$(wildcard nbs/*.ipynb nbs/*/*.ipynb))
outputs: export  ## run the chapters, each in a fresh kernel, and store their outputs
	printf '%s\n' $(NOTEBOOKS) | TQDM_DISABLE=1 OMP_NUM_THREADS=1 xargs -P 2 -n 1 \
		jupyter nbconvert --to notebook --execute --inplace --ExecutePreprocessor.store_widget_state=False
	nbdev-clean

readme: $(VENV)/.dev  ## write README.md from nbs/index.ipynb; needs Quarto
	python -c 'from nbdev.quarto import refresh_quarto_yml; refresh_quarto_yml()'
	nbdev-readme

docs: $(VENV)/.dev  ## build the site in _docs/, with the drawing page; needs Quarto and npm
	nbdev-docs
	strokefusion export -o _docs/demo

$(VENV)/.base: settings.ini setup.py
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -e .
	touch $@

$(VENV)/.lab: $(VENV)/.base
	$(BIN)/python -m pip install --quiet -e '.[lab]'
	touch $@

$(VENV)/.dev: $(VENV)/.base
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@
