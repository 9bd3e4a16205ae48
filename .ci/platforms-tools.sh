# The compilers and emulators that .ci/platforms needs. Each function does nothing if its tool is already there.
# shellcheck shell=bash disable=SC2154 # `configure` sets the variables.

# The oldest compiler that is supported. It builds the foreign targets, and the installed one builds the rest.
readonly OLD_RUST=1.93.1

install_tools() {
    install_packages "${packages[@]}" || return
    if [[ $compiler == old ]]; then
        install_old_rust || return
    fi
    case $name in
    wasm*) command -v node || install_packages nodejs ;;
    s390x) install_qemu_s390x ;;
    windows) prepare_wine ;;
    esac
}

# conda-forge comes first because rustup, where it cannot reach its server, waits for minutes before it says so.
# Targets for which neither has a standard library get one built from source.
install_old_rust() {
    local home=$CACHE/rust-$OLD_RUST
    [[ ! -e $home.installed ]] || return 0
    rm -rf "$home"
    if command -v micromamba; then
        micromamba create -qy -p "$home" -c conda-forge --no-deps \
            {rust,rust-src,rust-std-{{x86_64,aarch64}-unknown-linux-gnu,wasm32-unknown-unknown}}"=$OLD_RUST" || return
    else
        rustup toolchain install "$OLD_RUST" --no-self-update --profile minimal --component rust-src --target \
            "$(printf '%s,' {aarch64,s390x}-unknown-linux-gnu armv7-unknown-linux-gnueabihf x86_64-pc-windows-gnu
            )wasm32-unknown-unknown" || return
        ln -s "$(rustc "+$OLD_RUST" --print sysroot)" "$home" || return
    fi
    touch "$home.installed"
}

use_old_rust() {
    export PATH=$CACHE/rust-$OLD_RUST/bin:$PATH RUSTC=$CACHE/rust-$OLD_RUST/bin/rustc
}

# qemu 7.2 reads the wrong operand for `mdebr`, which LLVM emits for `f64::from(a) * f64::from(b)`. Where the system's
# emulator has that fault, the one from Debian's backports is unpacked into the cache.
install_qemu_s390x() {
    local qemu=$CACHE/qemu-s390x
    "$linker" -static -o "$work/mdebr" -x c - <<'EOF' || return
int main(void) {
    union { double product; float factor; } a = { .factor = 3 };
    __asm__("mdebr %0,%1" : "+f"(a.product) : "f"(5.0f));
    return a.product != 15;
}
EOF
    "$qemu" "$work/mdebr" && return
    ln -sf "$(command -v qemu-s390x)" "$qemu" && "$qemu" "$work/mdebr" && return
    unpack_backport qemu-user "$work/qemu" && rm "$qemu" && cp "$work/qemu/usr/bin/qemu-s390x" "$qemu" &&
        "$qemu" "$work/mdebr" && return
    echo 'no qemu-s390x was found that multiplies 3 by 5 correctly; install a newer one'
    return 1
}

# Unpacks the backport of package $1 into folder $2, from the system's mirror but without changing its sources.
unpack_backport() (
    local release mirror apt=(apt-get -q -o Dir::Etc::SourceList="$2/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$2/lists" -o Dir::Cache="$2")
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" | sed -n 1p)
    mkdir -p "$2/lists/partial" && cd "$2" || exit
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release-backports main" >sources.list
    "${apt[@]}" update && "${apt[@]}" download "$1/$release-backports" && dpkg-deb --extract ./*.deb .
)

# Rust's standard library imports `ProcessPrng` from a library that Wine 8 lacks.
prepare_wine() {
    "$linker" -shared -o "$work/bcryptprimitives.dll" -x c - -ladvapi32 <<'EOF' || return
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG count);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
EOF
    [[ -d $CACHE/wine ]] || run_wine wineboot --init
}

# A program that starts while the last one's server is shutting down loses its connection, so each waits for that.
run_wine() (
    export WINEPREFIX=$CACHE/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    wineserver --wait
    wine "$@"
)

# Runs a module with the four imports that platforms/src/host.rs declares.
run_wasm() {
    node --input-type=module - "$@" <<'EOF'
import { readFileSync, writeFileSync } from "node:fs";
const [program, ...words] = process.argv.slice(2);
const view = (start, length) => Buffer.from(instance.exports.memory.buffer, start >>> 0, length);
const offer = (bytes, start, room) => (bytes.copy(view(start, room)), bytes.length);
const { instance } = await WebAssembly.instantiate(readFileSync(program), { host: {
    arguments: (...room) => offer(Buffer.from(words.join("\0")), ...room),
    read_file: (path, length, ...room) => offer(readFileSync(view(path, length)), ...room),
    write_file: (path, length, ...bytes) => writeFileSync(view(path, length), view(...bytes)),
    say: (...line) => console.log(view(...line).toString()),
} });
process.exitCode = instance.exports.main(0, 0);
EOF
}
