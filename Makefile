PREFIX ?= /usr/local
DESTDIR ?=
# How long `make fuzz` gives each parser, and which; the tasks that `make bench` runs (default: all).
SECONDS ?= 300
FUZZ ?= delimited text workbook formats expressions arguments
TASKS ?=

BINARY := .build/release/sheetview
LIBRARIES := libncurses-dev libpcre2-dev zlib1g-dev libzstd-dev libexpat1-dev libutf8proc-dev libuchardet-dev
RUFF := .build/ruff/bin/ruff
SHARE := $(DESTDIR)$(PREFIX)/share
NEED := .ci/need-packages

.PHONY: all run test sanitize lint check format install uninstall dist bench fuzz clean libraries

all: libraries
	swift build -c release --static-swift-stdlib --disable-local-rpath --product sheetview

run: all
	$(BINARY) samples/ferries.csv --freeze-columns 2 --merge-repeats area --circular both

test: libraries
	swift test --disable-xctest

sanitize: libraries
	swift test --disable-xctest --sanitize=address --scratch-path .build/address
	swift test --disable-xctest --sanitize=thread --scratch-path .build/thread

lint: $(RUFF)
	@$(NEED) mandoc
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	$(RUFF) check Tests
	$(RUFF) format --check Tests
	mandoc -Tlint man/sheetview.1

# Type-checks the source alone, with warnings as errors.
check: libraries
	swift build --product sheetview --scratch-path .build/check -Xswiftc -warnings-as-errors -Xcc -Werror

format: $(RUFF)
	swift format --in-place --recursive --parallel Package.swift Sources Tests
	$(RUFF) format Tests

# Under sudo, Swift is seldom on the path, so what `make` has built is taken as it is.
install: $(if $(shell command -v swift),all,$(BINARY))
	install -D -s $(BINARY) "$(DESTDIR)$(PREFIX)/bin/sheetview"
	install -D -m 644 man/sheetview.1 "$(SHARE)/man/man1/sheetview.1"
	$(BINARY) --completions bash | install -D -m 644 /dev/stdin "$(SHARE)/bash-completion/completions/sheetview"
	$(BINARY) --completions fish | install -D -m 644 /dev/stdin "$(SHARE)/fish/vendor_completions.d/sheetview.fish"
	$(BINARY) --completions zsh | install -D -m 644 /dev/stdin "$(SHARE)/zsh/site-functions/_sheetview"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/sheetview" "$(SHARE)/man/man1/sheetview.1" \
	  "$(SHARE)/bash-completion/completions/sheetview" "$(SHARE)/fish/vendor_completions.d/sheetview.fish" \
	  "$(SHARE)/zsh/site-functions/_sheetview"

dist: all
	@$(NEED) dpkg-dev
	.ci/package .build/dist

bench: all
	Tests/Benchmarks/setup
	"$${XDG_CACHE_HOME:-$$HOME/.cache}/sheetview-race/venv/bin/python" -B Tests/Benchmarks/race.py $(BINARY) $(TASKS)

fuzz: libraries
	Tests/Fuzzing/run $(SECONDS) $(FUZZ)

clean:
	rm -rf .build

libraries:
	@command -v swift >/dev/null || { echo "Swift 6.2 or later is needed: https://www.swift.org/install" >&2; exit 2; }
	@$(NEED) $(LIBRARIES)

$(RUFF):
	@python3 -c 'import ensurepip' 2>/dev/null || $(NEED) python3-venv
	python3 -m venv .build/ruff
	.build/ruff/bin/pip install --quiet ruff
