# Shared by the scripts: moves to the checkout's root, and installs what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Each entry is a Debian package, or COMMAND:PACKAGE where any copy of the command will do.
program_needs=(c++:g++ cmake:cmake ninja:ninja-build fonts-dejavu-core libcli11-dev libfmt-dev libhwy-dev libpng-dev
  libpugixml-dev libstb-dev libutfcpp-dev libyaml-dev libzstd-dev rapidjson-dev zlib1g-dev)
test_needs=(ccache:ccache chromium:chromium git:git node:nodejs npm:npm libbenchmark-dev libgtest-dev
  pkg-config:pkgconf python3-dev python3-venv)
lint_needs=(clang-format-16:clang-format-16 clang-tidy-16:clang-tidy-16)

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS" >&2; }

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1%%:*}" >/dev/null
  else
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) == installed* ]]
  fi
}

install_packages() {
  local need missing=() root=()
  for need in "$@"; do
    is_installed "$need" || missing+=("${need#*:}")
  done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If the build fails, install what Debian calls: ${missing[*]}" >&2
    return 0
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    root=(sudo)
  fi
  step "Installing ${missing[*]}"
  # One unreachable source need not stop the installation.
  "${root[@]}" apt-get update -qq || true
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Python's tools go in build/tools, which leads PATH from then on.
install_python_tools() {
  if ! cmp -s scripts/requirements.txt build/tools/requirements.txt; then
    step "Installing the Python tools"
    python3 -m venv build/tools
    build/tools/bin/pip install --quiet --disable-pip-version-check --requirement scripts/requirements.txt
    cp scripts/requirements.txt build/tools/
  fi
  export VIRTUAL_ENV=$PWD/build/tools PATH=$PWD/build/tools/bin:$PATH
}

install_viewer_tools() {
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    step "Installing the viewer's tools"
    npm ci --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed-lock.json
  fi
}

# Warnings are errors in CI only, so that a newer compiler's warnings do not stop a user.
strict=OFF
[[ ${CI:-} == true ]] && strict=ON
jobs=$(getconf _NPROCESSORS_ONLN)

# configure PRESET [CMAKE OPTION...]
configure() {
  cmake --preset "$@" --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=$strict >/dev/null
}

install_everything() {
  install_packages "${program_needs[@]}" "${test_needs[@]}" "$@"
  install_python_tools
  install_viewer_tools
}
