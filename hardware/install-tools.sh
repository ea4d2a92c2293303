#!/bin/sh
# Installs what `make hardware` needs on Debian 12 or 13. Run it as root; running it again is quick.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
venv="$here/../.tools/hardware"
kicad="kicad kicad-symbols kicad-footprints"
others="openscad graphviz poppler-utils fonts-dejavu-core python3-venv xvfb xauth libgl1-mesa-dri"
export DEBIAN_FRONTEND=noninteractive

apt_get() {
    apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@"
}

has_kicad_9() {
    kicad-cli version 2>/dev/null | grep -q '^9\.'
}

# Debian 12 has KiCad 9 only in its backports, which every mirror of the main archive carries.
add_backports() {
    if apt-get indextargets --format '$(CODENAME)' | grep -qx bookworm-backports; then
        return
    fi
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | head -n 1)
    if [ -z "$mirror" ]; then
        echo "apt has no source for Debian 12, so its backports cannot be found." >&2
        exit 1
    fi
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm-backports main" \
        >/etc/apt/sources.list.d/bookworm-backports.list
    apt_get update
}

installed=$(dpkg-query -W -f '${db:Status-Status}\n' $kicad $others 2>/dev/null | grep -cx installed || true)
if ! has_kicad_9 || [ "$installed" -ne "$(echo $kicad $others | wc -w)" ]; then
    apt_get update
    if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then
        add_backports
        kicad=$(printf '%s/bookworm-backports ' $kicad)
    fi
    apt_get install -y --no-install-recommends $kicad $others >/dev/null
fi
has_kicad_9 || { echo "This system offers no KiCad 9." >&2; exit 1; }

# KiCad's `pcbnew` module exists only in the system's own Python.
[ -x "$venv/bin/pip" ] || /usr/bin/python3 -m venv --system-site-packages "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
