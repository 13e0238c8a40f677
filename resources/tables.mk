# The paper's tables: corpus -> weights -> result JSON -> Markdown, LaTeX and a plot.
# docs/tables.md describes the targets and variables.

PYTHON ?= python3
AMRNLG ?= $(PYTHON) -m amrnlg
INSTALLED ?=

ARCH ?= $(if $(filter-out table1 table2 study,$(MAKECMDGOALS)),paper attention,paper)

# The rows. SOURCE+TARGET in PAIRS is an out-of-domain row and a prior row. PROBES are scored out
# of domain only, to test whether `amrnlg similarity` picks the best source.
# OVERLAPS are the pairs whose source has some of the target's test rows.
ifeq ($(QUICK),1)
SEEDS ?= 0
DOMAINS ?= demo-source demo-target
PAIRS ?= demo-source+demo-target
PROBES ?= demo-target+demo-source
CURVES ?= $(PAIRS)
CURVE_SEEDS ?= 0
CURVE_SIZES ?= 25
FLAGS ?= --epochs 5
CURVE_FLAGS ?= --epochs 5
WORK ?= build/quick
RESULTS ?= $(WORK)/results
TABLES ?= $(WORK)/tables
else
SEEDS ?= 0 1 2
DOMAINS ?= gre refcoco give sail sail-full sfxr sfxh sfxh-full
PAIRS ?= give+gre gre+refcoco gre+give give+sail give+sail-full sfxr+sfxh sfxr+sfxh-full
PROBES ?= sfxr+gre sfxr+give gre+sail sfxr+sail gre+sfxh give+sfxh
OVERLAPS ?= give+sail-full sfxr+sfxh sfxr+sfxh-full
# It lacks only a few rows of sfxr, so it spares the probes a long training.
PROBE_MODEL_sfxr ?= sfxr-less-sfxh
CURVES ?= sfxr+sfxh gre+give
CURVE_SEEDS ?= 0 1 2
CURVE_SIZES ?= 25 50 100 200
# These two are large and repetitive; in full they would double the attention model's time.
FLAGS_attention_refcoco ?= --limit 3000
FLAGS_attention_sfxh-full ?= --limit 1000
WORK ?= build
RESULTS ?= resources/results
TABLES ?= resources/tables
endif
# The paper makes no claim about the attention model, which runs with the first seed only.
SEEDS_attention ?= $(firstword $(SEEDS))
SEEDS_paper ?= $(SEEDS)
WEIGHTS = $(WORK)/weights
PAPER = resources/paper.json

# One thread a recipe, so that -j scales.
RUN = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 TF_NUM_INTRAOP_THREADS=1 TF_NUM_INTEROP_THREADS=1 \
	$(AMRNLG)
RENDER = $(RUN) tables render $(RESULTS) --paper $(PAPER) -o $(TABLES) \
	--domains '$(DOMAINS)' --pairs '$(PAIRS)' --curves '$(CURVES)'

source_of = $(firstword $(subst +, ,$1))
target_of = $(lastword $(subst +, ,$1))
# (pair): the name of its source's model, which has all rows that the target is not tested on.
source_model = $(if $(filter $1,$(OVERLAPS)),$(subst +,-less-,$1),$(or \
	$(if $(filter $1,$(PROBES)),$(PROBE_MODEL_$(call source_of,$1))),$(call source_of,$1)-whole))
SOURCES = $(sort $(foreach p,$(PAIRS) $(PROBES) $(CURVES),$(call source_model,$p)))
# (seed, architecture, names). A name is a DOMAIN, one of SOURCES, or SOURCE+TARGET with a prior.
weights = $(foreach s,$1,$(foreach a,$2,$(foreach n,$3,$(WEIGHTS)/seed$s/$a/$n.h5)))
# (domain, pairs): the names of the models that are scored on it.
scored_on = $1 $(foreach p,$(filter %+$1,$2),$(call source_model,$p)) $(filter %+$1,$(PAIRS))
# (architecture, domain)
flags = $(FLAGS) $(FLAGS_$1) $(FLAGS_$1_$2)

CORPUS_RESULTS = $(DOMAINS:%=$(RESULTS)/corpora/%.json)
SCORE_RESULTS = $(foreach a,$(ARCH),$(foreach s,$(SEEDS_$a),$(DOMAINS:%=$(RESULTS)/seed$s/$a/%.json)))
CURVE_RESULTS = $(if $(filter attention,$(ARCH)),\
	$(foreach s,$(CURVE_SEEDS),$(CURVES:%=$(RESULTS)/curves/%-seed$s.json)))

.PHONY: tables table1 table2 table3 curves render retrain study
tables: $(CORPUS_RESULTS) $(SCORE_RESULTS) $(CURVE_RESULTS)
table1: $(CORPUS_RESULTS)
table2 table3: $(SCORE_RESULTS)
curves: $(CURVE_RESULTS)
tables render: | $(INSTALLED)
	$(RENDER)
table1 table2 table3 curves: | $(INSTALLED)
	$(RENDER) --only $@

# People's ratings, in $(RESULTS)/naturalness.json, cannot be made again, so they stay.
retrain:
	rm -rf $(WEIGHTS) $(RESULTS)/corpora $(RESULTS)/seed* $(RESULTS)/curves
	$(MAKE) -f $(firstword $(MAKEFILE_LIST)) tables

# Counting a corpus also fetches or builds it, once, before any training reads it.
$(CORPUS_RESULTS): $(RESULTS)/corpora/%.json: | $(INSTALLED)
	@mkdir -p $(@D)
	$(RUN) data stats $* --json > $@.partial
	@mv $@.partial $@

# Secondary: kept once made, and not missed while the results that came from them exist.
ALL_SEEDS = $(sort 0 $(SEEDS_paper) $(SEEDS_attention))
.SECONDARY: $(call weights,$(ALL_SEEDS),paper attention,$(DOMAINS) $(SOURCES) $(PAIRS))

define scratch_rule # seed, architecture, name, domain, flags
$(call weights,$1,$2,$3): | $(RESULTS)/corpora/$4.json $(INSTALLED)
	@mkdir -p $$(@D)
	$$(RUN) train --domain $4 $5 --arch $2 --seed $1 --resume -o $$@ $$(SHAPE_$2) $$(call flags,$2,$4)
endef

define prior_rule # seed, architecture, pair, target
$(call weights,$1,$2,$3): $(call weights,$1,$2,$(call source_model,$3)) \
		| $(RESULTS)/corpora/$4.json $(INSTALLED)
	$$(RUN) transfer --prior $$< --target $4 --seed $1 --resume -o $$@ $$(call flags,$2,$4)
endef

# The baselines have no seed, so they are scored once, beside the first seed's paper models.
define score_rule # seed, architecture, domain
$(RESULTS)/seed$1/$2/$3.json: $(call weights,$1,$2,$(call scored_on,$3,$(PAIRS) $(PROBES))) \
		| $(INSTALLED)
	$$(RUN) tables score $3 $$^ --paper $$(PAPER) -o $$(RESULTS)/seed$1 \
		--write $$(WORK)/text/seed$1/$2/$3 \
		$(if $(filter paper$(firstword $(SEEDS_paper)),$2$1),,--no-baselines)
endef

# Every seed starts from the prior of seed 0. Seed 0 also reuses the tables' full-size models.
define curve_rule # seed, pair, target
$(RESULTS)/curves/$2-seed$1.json: \
		$(call weights,0,attention,$(call source_model,$2) $(if $(filter 0,$1),$3 $2)) \
		| $(RESULTS)/corpora/$3.json $(INSTALLED)
	$$(RUN) tables curve $3 --prior $$< --seed $1 $(CURVE_SIZES:%=--size %) -o $$@ \
		--weights $$(WEIGHTS)/curves/$2-seed$1 \
		$(if $(filter 0,$1),--full-size $(call weights,0,attention,$3 $2)) $$(CURVE_FLAGS)
endef

$(foreach s,$(ALL_SEEDS),$(foreach a,paper attention,\
	$(foreach d,$(DOMAINS),\
		$(eval $(call scratch_rule,$s,$a,$d,$d))\
		$(eval $(call scratch_rule,$s,$a,$d-whole,$d,--whole))\
		$(eval $(call score_rule,$s,$a,$d)))\
	$(foreach p,$(OVERLAPS),$(eval $(call scratch_rule,$s,$a,$(call source_model,$p),$(call \
		source_of,$p),--whole --exclude $(call target_of,$p))))\
	$(foreach p,$(PAIRS),$(eval $(call prior_rule,$s,$a,$p,$(call target_of,$p))))))
$(foreach s,$(CURVE_SEEDS),$(foreach p,$(CURVES),\
	$(eval $(call curve_rule,$s,$p,$(call target_of,$p)))))

# The 22 systems of the paper's study; the domains that it did not have are left out.
STUDY_DOMAINS ?= $(filter-out %-full,$(DOMAINS))
study_models = $(call weights,$(firstword $(SEEDS)),$(ARCH),$(call scored_on,$1,$(PAIRS)))
study: $(foreach d,$(STUDY_DOMAINS),$(call study_models,$d)) | $(INSTALLED)
	$(RUN) study export -o $(WORK)/study \
		$(foreach d,$(STUDY_DOMAINS),$(foreach m,$(call study_models,$d),--system $d $m))
