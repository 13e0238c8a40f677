# Every target sets up what it needs in $(VENV). `make help` lists them.
VENV ?= .venv
SYSTEM_PYTHON ?= python3
PYTHON = $(VENV)/bin/python
AMRNLG = $(VENV)/bin/amrnlg
INSTALLED = $(VENV)/.installed
DEMO = build/demo
CORPORA = gre give sail sfxr sfxh prince refcoco sfxh-full sail-full demo-source demo-target

.DEFAULT_GOAL := help
.PHONY: help install test lint demo english english-large prior bench

help:
	@echo 'make demo     train, transfer and evaluate both models on the demo domains'
	@echo 'make test     run the tests'
	@echo 'make lint     run ruff and mypy'
	@echo 'make english  rebuild the shipped model of general English (docs/english.md)'
	@echo 'make english-large  rebuild the adapter of the large model (docs/english-large.md)'
	@echo 'make prior    train one attention model on all the corpora: build/prior.h5'
	@echo "make tables   rebuild the paper's tables (docs/tables.md)"
	@echo 'make bench    measure speed beside the baselines (docs/performance.md)'

install: $(INSTALLED)

$(INSTALLED): setup.cfg
	test -x $(PYTHON) || $(SYSTEM_PYTHON) -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --editable '.[test,large]'
	touch $@

test: | $(INSTALLED)
	$(PYTHON) -m pytest

lint: | $(INSTALLED)
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy

# The two models train side by side, on a core each.
demo: | $(INSTALLED)
	@$(MAKE) --no-print-directory -j2 $(DEMO)/paper.txt $(DEMO)/attention.txt
	@cat $(DEMO)/paper.txt $(DEMO)/attention.txt

ONE_THREAD = OMP_NUM_THREADS=1 TF_NUM_INTRAOP_THREADS=1 TF_NUM_INTEROP_THREADS=1 $(AMRNLG)
DEMO_TRAIN_paper = --epochs 300
DEMO_TRANSFER_paper = --epochs 200

$(DEMO)/%.txt: amrnlg/corpus/data/demo-source.amr amrnlg/corpus/data/demo-target.amr
	@mkdir -p $(DEMO)
	$(ONE_THREAD) train --domain demo-source --arch $* $(DEMO_TRAIN_$*) -o $(DEMO)/$*-source.h5
	$(ONE_THREAD) transfer --prior $(DEMO)/$*-source.h5 --target demo-target $(DEMO_TRANSFER_$*) -o $(DEMO)/$*-target.h5
	@set -e; { \
	  printf '\n== %s model: trained on demo-source, scored on demo-target\n' $*; \
	  $(ONE_THREAD) evaluate $(DEMO)/$*-source.h5 --domain demo-target; \
	  printf '\n== %s model: after transfer to demo-target\n' $*; \
	  $(ONE_THREAD) evaluate $(DEMO)/$*-target.h5 --domain demo-target; \
	  printf '\n== %s model: new graphs, and their sentences\n' $*; \
	  $(ONE_THREAD) generate $(DEMO)/$*-target.h5 resources/demo.amr > $@.sentences; \
	  paste -d '\n' resources/demo.amr $@.sentences; \
	} > $@.partial
	@mv $@.partial $@

$(VENV)/.english: $(INSTALLED)
	$(PYTHON) -m pip install --quiet --editable '.[english]'
	$(PYTHON) -c 'import en_core_web_md' || $(PYTHON) -m spacy download en_core_web_md
	touch $@

english: | $(VENV)/.english
	$(ONE_THREAD) pretrain -o amrnlg/storage/data/english.h5

english-large: | $(VENV)/.english
	$(AMRNLG) pretrain-large --limit 25000 -o amrnlg/storage/data/english-large.h5

prior: build/prior.h5

# The limit keeps RefCOCO's 142,210 short phrases from drowning the other corpora.
build/prior.h5: | $(INSTALLED)
	@mkdir -p build
	$(AMRNLG) train --arch attention $(addprefix --domain ,$(CORPORA)) --limit 7000 $(PRIOR_FLAGS) --resume -o $@

$(VENV)/.peers: $(INSTALLED)
	$(PYTHON) -m pip install --quiet --editable '.[peers]'
	touch $@

bench: | $(VENV)/.peers
	$(PYTHON) -m benchmarks.speed $(BENCH_FLAGS)

include resources/tables.mk
