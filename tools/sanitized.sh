# The build with the address and undefined-behaviour sanitizers. Sourced by the verbs, from the checkout's root.

# build_sanitized TARGET...: into build/sanitized, with the counters that libFuzzer needs.
build_sanitized() {
    source tools/install.sh
    ./dev build core_base
    install_conda lint deps/lint.txt
    local flags=(
        --no-default-config --gcc-toolchain=/usr --target=x86_64-linux-gnu -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS
        "-fsanitize=fuzzer-no-link,address,undefined" -fno-sanitize-recover=all
        # Without these, which only libFuzzer uses, the tests run several times faster.
        "-fno-sanitize-coverage=indirect-calls,trace-cmp,stack-depth"
    )
    [[ -f build/sanitized/build.ninja ]] ||
        cmake -B build/sanitized -G Ninja --log-level=WARNING -DTAXOSCOPE_SANITIZE=ON -DCMAKE_BUILD_TYPE=None \
            -DCMAKE_PREFIX_PATH="$PWD/.deps/env" -DCMAKE_CXX_COMPILER="$PWD/.deps/lint/bin/clang++-22" \
            --no-warn-unused-cli -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DCMAKE_CXX_FLAGS="${flags[*]}" >/dev/null
    cmake --build build/sanitized --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
    export ASAN_OPTIONS=allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1
    export LSAN_OPTIONS=suppressions=$PWD/tests/fuzz/leaks.txt:print_suppressions=0
}
