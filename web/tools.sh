# shellcheck shell=bash
# Finds or fetches the tools that web/build and web/check need. They source this from web/.

tools=${UNDICE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/undice-web}
target=wasm32-unknown-unknown

# conda_tool FOLDER PROGRAM PACKAGE...: puts conda-forge's build of a program on PATH, fetching it once.
conda_tool() {
    local prefix=$tools/$1 program=$2
    shift 2
    if [[ ! -x $prefix/bin/$program ]]; then
        command -v micromamba >/dev/null || { echo "Install $*, or micromamba to fetch it." >&2; exit 1; }
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
    fi
    PATH=$prefix/bin:$PATH
}

# rustup's target where it can be had; otherwise conda-forge's, whose first release with one is 1.96.
need_wasm_rust() {
    [[ -d $(rustc --print target-libdir --target $target) ]] && return
    [[ ! -d $tools/rust ]] && rustup target add $target 2>/dev/null && return
    conda_tool rust cargo rust=1.96.0 rust-std-$target=1.96.0
}

# The program must be the very version of the crate. It runs for seconds, so it is built unoptimised.
need_wasm_bindgen() {
    local version
    version=$(cargo pkgid wasm-bindgen)
    version=${version##*@}
    PATH=$tools/wasm-bindgen-$version/bin:$PATH
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet wasm-bindgen-cli --version "$version" \
        --bin wasm-bindgen --debug --root "$tools/wasm-bindgen-$version"
}

need_node_modules() {
    cmp -s package-lock.json node_modules/.installed && return
    npm ci --ignore-scripts --no-audit --no-fund
    cp package-lock.json node_modules/.installed
}

# need_browser VARIABLE PACKAGE: installs Debian's browser, unless the variable names one.
need_browser() {
    [[ -n ${!1:-} ]] || command -v "$2" >/dev/null && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2"
}

need_actionlint() {
    command -v actionlint >/dev/null || conda_tool actionlint actionlint actionlint
}
