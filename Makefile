PREFIX ?= /usr/local
DESTDIR ?=
# How long `make fuzz` gives each parser, and which; the tasks that `make bench` runs (default: all).
SECONDS ?= 300
FUZZ ?= delimited text workbook formats expressions arguments \
  parquet json sqlite archive xls ods xml2003 html plainxml rule stored zone delta arrow tree sql formula \
  batches xlsb encrypted log
TASKS ?=
# The commit that `make compare` holds the outputs to, and how many random command lines it tries.
RELEASE ?= adfee7c
TRIALS ?= 2000

BINARY := .build/release/sheetview
LIBRARIES := libncurses-dev libpcre2-dev zlib1g-dev libzstd-dev libexpat1-dev libutf8proc-dev libuchardet-dev \
  libsnappy-dev liblz4-dev libbrotli-dev liblzma-dev libbz2-dev libsqlite3-dev libgumbo-dev \
  libreadstat-dev nettle-dev tzdata binutils gcc
KERNELS := Sources/System/CKernels
RUFF := .build/ruff/bin/ruff
SHARE := $(DESTDIR)$(PREFIX)/share
NEED := Sources/Scripts/need-packages

.PHONY: all run test manual test-example test-neon compare sanitize lint check format install uninstall dist bench fuzz clean libraries

# Debug information would slow the build, and `make install` strips it.
all: libraries
	swift build -c release -debug-info-format none --static-swift-stdlib --disable-local-rpath --product sheetview

run: all
	$(BINARY) samples/gantt.xlsx --circular columns

test: libraries
	@$(NEED) git
	swift test --disable-xctest

# Writes the manual's options, keys and functions from their tables.
manual: libraries
	SHEETVIEW_WRITE_MANUAL=1 swift test --disable-xctest --filter theManualHasEach

# Builds the example of the layout library as a package outside would, and checks that it goes round.
test-example:
	swift run --package-path samples/Calendar --scratch-path .build/example Calendar 10 | grep 'Nov  Dec  Jan'

# Runs the ARM loops under qemu, against the plain parser.
test-neon: libraries
	@$(NEED) qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
	mkdir -p .build/neon
	"$$(dirname "$$(realpath "$$(command -v swift)")")/clang" --target=aarch64-linux-gnu -static -O2 -Wall -Werror \
	  -I $(KERNELS)/include $(KERNELS)/neon.c Tests/Kernels/report.c -o .build/neon/report
	SHEETVIEW_NEON_REPORT="qemu-aarch64 $(CURDIR)/.build/neon/report" swift test --disable-xctest --filter neonLoops

compare: all .build/$(RELEASE)/$(BINARY)
	python3 -B Tests/Compatibility/compare.py .build/$(RELEASE)/$(BINARY) $(BINARY) $(TRIALS)

.build/$(RELEASE)/$(BINARY):
	mkdir -p .build/$(RELEASE)
	git archive $(RELEASE) | tar -x -C .build/$(RELEASE)
	$(MAKE) -C .build/$(RELEASE)

sanitize: libraries
	swift test --disable-xctest --sanitize=address --scratch-path .build/address
	swift test --disable-xctest --sanitize=thread --scratch-path .build/thread

lint: $(RUFF)
	@$(NEED) mandoc
	swift format lint --strict --recursive --parallel Package.swift Sources Tests samples
	$(RUFF) check Tests
	$(RUFF) format --check Tests
	mandoc -Tlint man/sheetview.1

# Type-checks the source alone, with warnings as errors.
check: libraries
	swift build --product sheetview --scratch-path .build/check -Xswiftc -warnings-as-errors -Xcc -Werror

format: $(RUFF)
	swift format --in-place --recursive --parallel Package.swift Sources Tests samples
	$(RUFF) format Tests

# Under sudo, Swift is seldom on the path, so what `make` has built is taken as it is.
install: $(if $(shell command -v swift),all,$(BINARY))
	install -D -s $(BINARY) "$(DESTDIR)$(PREFIX)/bin/sheetview"
	install -D -m 644 man/sheetview.1 "$(SHARE)/man/man1/sheetview.1"
	install -D -m 644 -t "$(SHARE)/doc/sheetview" README.md
	install -D -m 644 -t "$(SHARE)/doc/sheetview/samples" $(wildcard samples/*.*)
	install -D -m 644 samples/config "$(SHARE)/doc/sheetview/config"
	$(BINARY) --completions bash | install -D -m 644 /dev/stdin "$(SHARE)/bash-completion/completions/sheetview"
	$(BINARY) --completions fish | install -D -m 644 /dev/stdin "$(SHARE)/fish/vendor_completions.d/sheetview.fish"
	$(BINARY) --completions zsh | install -D -m 644 /dev/stdin "$(SHARE)/zsh/site-functions/_sheetview"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/sheetview" "$(SHARE)/man/man1/sheetview.1" \
	  "$(SHARE)/bash-completion/completions/sheetview" "$(SHARE)/fish/vendor_completions.d/sheetview.fish" \
	  "$(SHARE)/zsh/site-functions/_sheetview"
	rm -rf "$(SHARE)/doc/sheetview"

dist: all
	@$(NEED) dpkg-dev patchelf python3-wheel
	rm -rf .build/dist && mkdir .build/dist
	Sources/Scripts/pack-deb .build/dist
	Sources/Scripts/pack-portable .build/dist
	@ls .build/dist/*

bench: all
	Tests/Benchmarks/setup
	"$${XDG_CACHE_HOME:-$$HOME/.cache}/sheetview-race/venv/bin/python" -B Tests/Benchmarks/race.py $(BINARY) $(TASKS)

fuzz: libraries
	Tests/Fuzzing/run $(SECONDS) $(FUZZ)

clean:
	rm -rf .build Sources/System/Libraries/sonames.h

libraries:
	@command -v swift >/dev/null || { echo "Swift 6.2 or later is needed: https://www.swift.org/install" >&2; exit 2; }
	@$(NEED) $(LIBRARIES)
	@Sources/Scripts/find-sonames

$(RUFF):
	@python3 -c 'import ensurepip' 2>/dev/null || $(NEED) python3-venv
	python3 -m venv .build/ruff
	.build/ruff/bin/pip install --quiet ruff
