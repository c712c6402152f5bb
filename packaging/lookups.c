// A statically linked glibc still loads the plug-ins that /etc/nsswitch.conf names, and another
// distribution's can crash it. So the binary looks names up only in the ways that are built in.

#include <nss.h>

__attribute__((constructor)) static void use_built_in_lookups(void) {
    __nss_configure_lookup("hosts", "files dns");
    __nss_configure_lookup("passwd", "files");
    __nss_configure_lookup("services", "files");
}
