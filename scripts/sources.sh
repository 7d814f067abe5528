# For cross-builds, which have no packages of these libraries. Source it after common.sh.

# Unpacks the system's source packages into build/sources, for SIDESTEP_LIBRARY_SOURCES. Leaves apt's own state alone.
fetch_library_sources() {
  local sources=$PWD/build/sources
  [[ -d $sources/yaml && -d $sources/pugixml && -d $sources/zlib ]] && return
  if ! command -v apt-get >/dev/null; then
    echo "Unpack the sources of libyaml, pugixml and zlib as yaml/, pugixml/ and zlib/ in build/sources." >&2
    return 1
  fi
  install_packages bzip2:bzip2 xz:xz-utils
  step "Fetching the sources of libyaml, pugixml and zlib"
  local work=$sources/apt codename library
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,cache,parts}
  codename=$(source /etc/os-release && echo "$VERSION_CODENAME")
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $codename (main|universe)$" | sort -u >"$work/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts"
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only libyaml pugixml zlib >/dev/null)
  for library in libyaml pugixml zlib; do
    mkdir "$work/$library"
    tar --extract --no-same-owner --strip-components=1 --directory "$work/$library" \
      --file "$work/$library"_*.orig.tar.*[z2]
    rm -rf "${sources:?}/${library#lib}"
    mv "$work/$library" "$sources/${library#lib}"
  done
  rm -rf "$work"
}
