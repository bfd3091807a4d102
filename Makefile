# A front for CMake. Extra CMake options go in CMAKE_FLAGS, and another build folder in BUILD.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
FUZZ_SECONDS ?= 60
# The archives of the dependencies, for cross builds. This folder is filled from Debian's source packages.
SOURCES ?= build-sources
MAKEFLAGS += --no-print-directory

# Homebrew has no kissfft.
system_flags = $(if $(filter Darwin,$(shell uname)),-DTONEWRIGHT_BUILD_DEPENDENCIES=ON)
own_dependencies = -DTONEWRIGHT_BUILD_DEPENDENCIES=ON -DTONEWRIGHT_DEPENDENCY_SOURCES="$(abspath $(SOURCES))"
configure = cmake -S . -B "$(BUILD)" $(system_flags) $(CMAKE_FLAGS)
configure_tests = $(configure) -DTONEWRIGHT_TESTS=ON
# The inner make must not inherit this one's variables or its limit on jobs.
build = MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)

.PHONY: all core demo install install-plugins package test test-hosts bench test-processors pedal test-pedal fuzz api lint format clean

all:
	$(configure)
	$(build)

# Only libtonewright-core.a, which needs nothing but a compiler and CMake.
core: override BUILD := $(BUILD)-core
core:
	$(configure) -DTONEWRIGHT_CORE_ONLY=ON
	$(build)

demo:
	sh scripts/setup.sh build
	$(MAKE) all
	"$(BUILD)/tonewright" demo demo.wav

# Into PREFIX, or CMake's prefix (/usr/local), and under DESTDIR if given. Not every shell expands PREFIX=~/folder.
install:
	sh scripts/setup.sh build
	$(MAKE) all
	cmake --install "$(BUILD)" $(if $(PREFIX),--prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))")

# Into the folders where hosts look for a user's own plugins.
install-plugins:
	sh scripts/setup.sh build
	$(MAKE) all
	cmake --install "$(BUILD)" --component home --prefix "$(HOME)"

package:
	sh scripts/setup.sh package
	$(configure)
	$(build) --target package

test:
	sh scripts/setup.sh test
	$(configure_tests)
	$(build)
	ctest --test-dir "$(BUILD)" --output-on-failure --parallel $(JOBS) --label-exclude hosts

# The plugins in real hosts, and their window on a virtual display.
test-hosts:
	sh scripts/setup.sh hosts
	$(configure_tests)
	$(build)
	ctest --test-dir "$(BUILD)" --output-on-failure --parallel $(JOBS) --label-regex hosts

bench:
	sh scripts/setup.sh test
	$(configure_tests)
	$(build) --target time_engine
	"$(BUILD)/bench/time_engine" $(BLOCK)

test-processors:
	sh scripts/setup.sh processors
	sh scripts/processors.sh "$(BUILD)" $(JOBS) $(CMAKE_FLAGS)
	sh scripts/core-32bit.sh "$(BUILD)"

# examples/pedal on an emulated Cortex-M7. MODEL is any model file, and QUALITY picks one of its sizes: the smallest.
pedal:
	sh scripts/setup.sh pedal
	$(configure_tests)
	$(build) --target tonewright make_models
	sh scripts/pedal.sh "$(BUILD)" $(JOBS) "$(patsubst ~/%,$(HOME)/%,$(MODEL))" $(QUALITY)

test-pedal:
	sh scripts/setup.sh pedal
	$(configure_tests)
	$(build) --target tonewright make_models make_cases
	sh tests/pedal/run.sh "$(BUILD)" $(JOBS) $(FRAMES)
	sh scripts/setup.sh tidy
	sh scripts/lint-pedal.sh "$(BUILD)"

.PHONY: windows test-windows macos

# A zip for Windows, in build-windows.
windows test-windows: override BUILD := $(BUILD)-windows
windows:
	sh scripts/setup.sh windows
	sh scripts/debian-sources.sh "$(SOURCES)"
	$(configure) -DCMAKE_TOOLCHAIN_FILE=cmake/windows.cmake --no-warn-unused-cli $(own_dependencies)
	$(build) --target package

test-windows: windows
	sh scripts/setup.sh wine
	$(configure_tests)
	$(build)
	sh scripts/wine.sh "$(BUILD)" ctest --test-dir "$(BUILD)" --output-on-failure --parallel $(JOBS) --label-exclude posix
	sh scripts/setup.sh tidy
	sh scripts/lint-windows.sh "$(BUILD)" $(JOBS)

# Only links the libraries and the command, in build-macos.
macos:
	sh scripts/setup.sh macos
	sh scripts/debian-sources.sh "$(SOURCES)"
	sh scripts/macos.sh "$(BUILD)-macos" $(JOBS) $(own_dependencies) $(CMAKE_FLAGS)

# The npm tarball and the page's site/, in build-web. On Debian 12 the libraries' sources come from Debian.
.PHONY: web serve test-web
PORT ?= 8000
web_sources = $(if $(shell grep -s bookworm /etc/os-release),$(abspath $(SOURCES)))
web:
	sh scripts/setup.sh web
	$(MAKE) node_modules/.package-lock.json
	$(if $(web_sources),sh scripts/debian-sources.sh "$(web_sources)")
	cmake -S . -B "$(BUILD)-web" --toolchain cmake/wasm.cmake --no-warn-unused-cli \
		"-DTONEWRIGHT_DEPENDENCY_SOURCES=$(web_sources)" $(CMAKE_FLAGS)
	MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)-web" --parallel $(JOBS) --target web

serve: web
	node apps/web/serve.js "$(BUILD)-web/site" $(PORT)

# The package in Node, Chromium and Firefox, and the page. They are compared with the command.
test-web: web
	sh scripts/setup.sh browsers
	$(configure)
	$(build) --target tonewright
	TONEWRIGHT_BUILD="$(BUILD)" node --expose-gc --test --test-reporter=spec --test-concurrency=1 tests/web/*.test.js

# The tools that check, type and test the JavaScript.
node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts

# With 0 seconds it is a short pass that is the same every time. FUZZ_TARGETS picks some, such as "nam bank".
fuzz: override BUILD := $(BUILD)-fuzz
fuzz:
	sh scripts/setup.sh fuzz
	$(configure_tests) -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DTONEWRIGHT_SANITIZE=ON -DTONEWRIGHT_FUZZ=ON
	$(build) --target fuzzers
	sh tests/fuzz/run.sh "$(BUILD)" $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# Records a deliberate change to the public API.
api:
	$(configure)
	$(build) --target tonewright_shared tonewright_bank_shared
	sh tests/install/list_api.sh include "$(BUILD)" tests/install/api

lint:
	sh scripts/setup.sh lint
	$(MAKE) node_modules/.package-lock.json
	$(configure_tests)
	sh scripts/lint.sh "$(BUILD)" $(JOBS)

format:
	sh scripts/sources.sh '*.[ch]' clang-format -i

clean:
	rm -rf "$(BUILD)"
