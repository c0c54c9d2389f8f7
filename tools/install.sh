# Functions that install what is missing. Sourced by the verbs, from the checkout's root.

MICROMAMBA_RELEASE=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
MICROMAMBA_SHA256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

# install_debian PACKAGE...
install_debian() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so install your system's counterparts of: $*" >&2
        return
    fi
    local missing=() elevate=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        echo "This needs administrator rights, so sudo may ask for your password." >&2
        elevate=(sudo)
    fi
    "${elevate[@]}" apt-get update -qq
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Prints the path of micromamba, which is fetched into the checkout if the system has none.
find_micromamba() {
    command -v micromamba && return
    if [[ ! -x .deps/micromamba ]]; then
        echo "Downloading micromamba into .deps" >&2
        mkdir -p .deps
        curl --fail --location --silent --show-error --output .deps/micromamba.part "$MICROMAMBA_RELEASE" || return
        sha256sum --check --quiet <<<"$MICROMAMBA_SHA256  .deps/micromamba.part" >&2 || return
        chmod +x .deps/micromamba.part
        mv .deps/micromamba.part .deps/micromamba
    fi
    echo "$PWD/.deps/micromamba"
}

# install_conda NAME LIST: the conda-forge packages of the file LIST go into .deps/NAME.
install_conda() {
    local prefix=$PWD/.deps/$1 action=create micromamba
    cmp -s "$2" "$prefix/installed.txt" && return
    micromamba=$(find_micromamba)
    [[ -d $prefix/conda-meta ]] && action=install
    echo "Installing the packages of $2 into .deps/$1" >&2
    "$micromamba" "$action" --yes --quiet --root-prefix "$PWD/.deps/mamba" --prefix "$prefix" \
        --override-channels --channel conda-forge --file "$2"
    cp "$2" "$prefix/installed.txt"
}
