# A front for CMake. Extra CMake options go in CMAKE_FLAGS, and another build folder in BUILD.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test bench test-processors lint format clean

all:
	cmake -S . -B "$(BUILD)" $(CMAKE_FLAGS)
	MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)

demo:
	sh scripts/setup.sh build
	$(MAKE) all
	"$(BUILD)/tonewright" demo demo.wav

test:
	sh scripts/setup.sh test
	$(MAKE) all CMAKE_FLAGS="-DTONEWRIGHT_TESTS=ON $(CMAKE_FLAGS)"
	cd "$(BUILD)" && ctest --output-on-failure --parallel $(JOBS)

bench:
	sh scripts/setup.sh test
	cmake -S . -B "$(BUILD)" -DTONEWRIGHT_TESTS=ON $(CMAKE_FLAGS)
	MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS) --target time_engine
	"$(BUILD)/bench/time_engine" $(BLOCK)

test-processors:
	sh scripts/setup.sh processors
	sh scripts/processors.sh "$(BUILD)" $(JOBS) $(CMAKE_FLAGS)

lint:
	sh scripts/setup.sh lint
	cmake -S . -B "$(BUILD)" -DTONEWRIGHT_TESTS=ON $(CMAKE_FLAGS)
	sh scripts/lint.sh "$(BUILD)" $(JOBS)

format:
	find include src cli plugin demo tests bench -name '*.[ch]' -exec clang-format -i {} +

clean:
	rm -rf "$(BUILD)"
