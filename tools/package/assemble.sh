#!/usr/bin/env bash
# assemble.sh BUILD FOLDER: packs a finished build with all its libraries, and prints the archive's path.
set -euo pipefail
shopt -s nullglob

name=taxoscope-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$1/CMakeCache.txt")-linux-$(uname -m)
mkdir -p "$2"
stage=$(mktemp -d -p "$(realpath "$2")")
trap 'rm -rf "$stage"' EXIT
root=$stage/$name
libraries=$root/lib/taxoscope
licences=$root/share/doc/taxoscope/third-party
cmake --install "$1" --prefix "$root" >/dev/null
install tools/package/add-to-desktop "$root"
mkdir -p "$licences"

# conda writes its folder into libraries such as OpenSSL, which would read their settings from there.
for prefix in "$PWD/.deps/env" "$(realpath .deps/env)"; do
    find "$libraries" -type f -size -50M -exec grep -lZF "$prefix" {} + |
        FOLDER=$prefix xargs -0r perl -pi -e 's{\Q$ENV{FOLDER}}{"/dev/null" . "/" x (length($&) - 9)}ge' || true
done

# These belong to the system's own loader, display and fonts.
of_the_host='/lib(c|m|dl|rt|util|pthread|resolv|X11|X11-xcb|xcb|fontconfig|freetype)\.so'

# bundle FILE FOLDER: copies a file of a Debian package, with that package's licence.
bundle() {
    local package
    install -D -m 644 -t "$2" "$1"
    patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "$2" "$libraries")" "$2/${1##*/}"
    package=$(dpkg-query --search "*/$(basename "$(realpath "$1")")" | sed -n '1s/:.*//p')
    install -D -m 644 -t "$licences/$package" "/usr/share/doc/$package/copyright"
}

plugins=$(qtpaths6 --plugin-dir)
for plugin in "$plugins"/{platforms/libq{xcb,offscreen}.so,{imageformats,iconengines}/libqsvg*,platforminputcontexts/*}; do
    bundle "$plugin" "$libraries/plugins/$(basename "$(dirname "$plugin")")"
done
printf '[Paths]\nPrefix = ..\nPlugins = lib/taxoscope/plugins\n' >"$root/bin/qt.conf"

while read -r library; do
    [[ $library =~ $of_the_host || -e $libraries/${library##*/} ]] || bundle "$library" "$libraries"
done < <(ldd "$root"/bin/taxoscope* "$libraries"/plugins/*/* | sed -n 's/.* => \(.*\) (0x.*/\1/p' | sort -u)

cp -r /usr/share/common-licenses "$licences"
for record in .deps/env/conda-meta/*.json; do
    folder=$licences/$(basename "$record" .json)
    mkdir "$folder"
    jq -r '"\(.name) \(.version), from conda-forge: \(.license)"' "$record" >"$folder/SOURCE"
    for texts in "$(jq -r .link.source "$record")"/info/licenses/*; do cp -rL "$texts" "$folder"; done
done

tar --create --use-compress-program pigz --owner 0 --group 0 --file "$stage/archive" --directory "$stage" "$name"
mv "$stage/archive" "$2/$name.tar.gz"
echo "$2/$name.tar.gz"
