# shellcheck shell=bash
# Puts the pinned tools on the PATH, installing them into .toolchain/ when first needed.
# The script that sources this one sets $root to the checkout.
: "${root:?}"

fail() {
  echo "book: $*" >&2
  exit 2
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local log status=0
  log=$("$@" 2>&1) || status=$?
  ((status == 0)) || echo "$log" >&2
  return "$status"
}

package_manager() {
  local name
  for name in micromamba mamba "${MAMBA_EXE-}" conda "${CONDA_EXE-}"; do
    type -P "$name" && return
  done
  return 1
}

# True if the program is on the PATH with at least the given major and minor version.
has_version() {
  local pattern='([0-9]+)\.([0-9]+)'
  [[ $("$1" --version 2>/dev/null) =~ $pattern ]] &&
    ((BASH_REMATCH[1] > $2 || (BASH_REMATCH[1] == $2 && BASH_REMATCH[2] >= $3)))
}

# With no package manager the system's own tools have to do. CMake names any missing library.
use_system_tools() {
  local missing=""
  case $1 in
  core)
    has_version cmake 3 28 || missing+=", CMake 3.28"
    has_version ninja 1 11 || missing+=", Ninja 1.11"
    if [[ -n ${CXX-} ]]; then
      :
    elif has_version clang++ 19 0; then
      export CXX=clang++
    elif has_version g++ 15 0; then
      export CXX=g++
    else
      missing+=", Clang 19 or GCC 15"
    fi
    ;;
  docs)
    has_version doxygen 1 18 || missing+=", Doxygen 1.18"
    has_version node 20 0 || missing+=", Node.js 20"
    has_version python3 3 11 || missing+=", Python 3.11"
    ;;
  live) type -P emcmake >/dev/null || missing+=", Emscripten 4.0.9" ;;
  esac
  [[ -z $missing ]] || fail "install micromamba (https://mamba.readthedocs.io), and this script" \
    "fetches everything else. Or install these yourself, at these versions or newer: ${missing#, }," \
    "and the libraries in $2."
}

# use NAME...: makes each set of tools available. Later ones come first on the PATH.
use() {
  local name file prefix stamp manager
  for name in "$@"; do
    file=environments/$name.yml
    [[ $name != core ]] || file=environment.yml
    [[ -f $root/$file ]] || fail "there is no $file"
    prefix=$root/.toolchain/$name
    # An environment cannot be moved, so its stamp holds its place as well as its pins.
    stamp=$prefix$'\n'$(<"$root/$file")
    if [[ ! -f $prefix/.stamp || $(<"$prefix/.stamp") != "$stamp" ]]; then
      if ! manager=$(package_manager); then
        use_system_tools "$name" "$file"
        continue
      fi
      echo "Installing $file into .toolchain/$name. This happens once." >&2
      rm -rf "$prefix"
      [[ $name != core ]] || rm -rf "$root"/build/{CMakeCache.txt,build.ninja,practice}
      quietly "$manager" env create --yes --prefix "$prefix" --file "$root/$file" ||
        fail "$manager could not install $file. Check the network, then run the command again."
      echo "$stamp" >"$prefix/.stamp"
    fi
    export PATH=$prefix/bin:$PATH
    export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
    [[ $name != core ]] || export CXX=$prefix/bin/clang++
  done
}
