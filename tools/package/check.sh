#!/usr/bin/env bash
# check.sh ARCHIVE: unpacks it elsewhere and uses it, and fails if it touches the checkout or the system's Qt.
set -euo pipefail

checkout=$PWD
dependencies=$(realpath .deps)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root="$work/some where"
mkdir "$root"
tar --extract --file "$1" --directory "$root" --strip-components 1
cp -r tests/core/encoder/references/bert "$work/encoder"
cd "$work"

traced=(strace --follow-forks --seccomp-bpf --successful-only --trace=%file --output-append-mode --output=trace)
cli() { "${traced[@]}" env -i HOME="$work" "${settings[@]}" "$root/bin/taxoscope-cli" "$@"; }

demo=$root/share/taxoscope/datasets/groceries
settings=()
cli import demo.taxo --taxonomy "$demo/taxonomy.txt" --corpus "$demo/queries.jsonl" --weight weight
cli export demo.taxo --corpus queries.parquet
cli export demo.taxo --corpus queries.xlsx
echo '<urn:a> a <http://www.w3.org/2004/02/skos/core#Concept>; <http://www.w3.org/2004/02/skos/core#prefLabel> "A".' >tree.ttl
cli import other.taxo --taxonomy tree.ttl
# The second round takes the paths of a processor without AVX-512.
for round in 1 2; do
    cli train demo.taxo --preset paper --epochs 1 --word-width 16 --node-width 16
    cli train demo.taxo --preset accurate --encoder encoder
    cli train demo.taxo
    cli export demo.taxo --model "$round.model"
    echo "canned cat food" >texts.txt
    cli predict "$round.model" --input texts.txt | grep '"labels":\["Pet Care'
    settings=(ONEDNN_MAX_CPU_ISA=AVX2 MKL_ENABLE_INSTRUCTIONS=AVX2 ATEN_CPU_CAPABILITY=avx2)
done

# The window is still open when its time is up.
status=0
xvfb-run --auto-servernum "${traced[@]}" env -u LD_LIBRARY_PATH HOME="$work" XDG_{CONFIG,DATA}_HOME="$work" \
    timeout 20 "$root/bin/taxoscope" --demo || status=$?
((status == 124)) || { echo "The window ended with status $status." >&2 && exit 1; }

if grep -F -e "\"$checkout/" -e "\"$dependencies/" trace || grep -E '"/(usr/)?lib/[^"]*(Qt6|qt6/)' trace; then
    echo "The package uses the files above, which aren't in it." >&2
    exit 1
fi
echo "The package works by itself." >&2
