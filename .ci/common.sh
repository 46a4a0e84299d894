# What .ci/run and .ci/release share: folders, headings, and the time that each section takes.

target=${CARGO_TARGET_DIR:-target}
# Other people's cases and maps, which may not be copied into the repository.
shared=${STATEWALK_SHARED:-../shared}
[[ $shared = /* ]] || shared=$PWD/$shared

section_name=
declare -i section_start=0
declare -a section_times=()
skipped=

end_section() {
    [ -n "$section_name" ] || return 0
    section_times+=("$(printf '%5d s  %s' $((SECONDS - section_start)) "$section_name")")
    printf -- '-- %d s\n' $((SECONDS - section_start))
}

section() {
    end_section
    section_name=$1
    section_start=SECONDS
    printf '\n== %s\n' "$1"
}

# Whether the shared folder is there. The argument names the checks that are skipped without it.
has_shared() {
    [ -d "$shared" ] && return
    skipped="There is no folder $shared, so these were NOT checked: $1."
    printf '\nwarning: %s\n' "$skipped" >&2
    return 1
}

conclude() {
    end_section
    printf '\n'
    printf '%s\n' "${section_times[@]}"
    printf '%5d s  in total\n\n' "$SECONDS"
    if [ -z "$skipped" ]; then
        echo "== All checks passed"
    else
        printf '== The checks that ran passed, but some were skipped\n%s\n' "$skipped"
    fi
}
