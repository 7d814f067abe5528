# For cross-builds, which have no packages of these libraries. Source it after common.sh.

# Unpacks the system's source packages into build/sources, for SIDESTEP_LIBRARY_SOURCES. Leaves apt's own state alone.
# It fetches yaml, pugixml and zlib, and also zstd and png if they are named.
fetch_library_sources() {
  local sources=$PWD/build/sources
  local -A package_of=([yaml]=libyaml [pugixml]=pugixml [zlib]=zlib [zstd]=libzstd [png]=libpng1.6)
  local library wanted=() packages=()
  for library in yaml pugixml zlib "$@"; do
    [[ -d $sources/$library ]] || wanted+=("$library") packages+=("${package_of[$library]}")
  done
  ((${#wanted[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "Unpack the sources of ${packages[*]} in build/sources, as folders named ${wanted[*]}." >&2
    return 1
  fi
  install_packages bzip2:bzip2 xz:xz-utils
  step "Fetching the sources of ${packages[*]}"
  local work=$sources/apt codename
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,cache,parts}
  codename=$(source /etc/os-release && echo "$VERSION_CODENAME")
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $codename (main|universe)$" | sort -u >"$work/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts"
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only "${packages[@]}" >/dev/null)
  for library in "${wanted[@]}"; do
    mkdir "$work/$library"
    tar --extract --no-same-owner --strip-components=1 --directory "$work/$library" \
      --file "$work/${package_of[$library]}"_*.orig.tar.*[z2]
    mv "$work/$library" "$sources/$library"
  done
  rm -rf "$work"
}
