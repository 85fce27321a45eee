#include "base/files.h"

#include "platform/windows/native.h"

#include <stdlib.h>

typedef struct {
    SECURITY_DESCRIPTOR descriptor;
    _Alignas(ACL *) char list[sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE];
} PrivateAccess;

// Everything for this account, nothing for any other, and nothing inherited from the folder.
static bool describe_private_access(PrivateAccess *access) {
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } account;
    HANDLE process;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &process))
        return false;
    bool known = GetTokenInformation(process, TokenUser, &account, sizeof account, &size);
    CloseHandle(process);
    ACL *list = (ACL *)access->list;
    return known && InitializeAcl(list, sizeof access->list, ACL_REVISION) &&
           AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, account.token.User.Sid) &&
           InitializeSecurityDescriptor(&access->descriptor, SECURITY_DESCRIPTOR_REVISION) &&
           SetSecurityDescriptorDacl(&access->descriptor, TRUE, list, FALSE) &&
           SetSecurityDescriptorControl(&access->descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED);
}

HANDLE WINAPI create_private_file(const wchar_t *path, DWORD rights, DWORD sharing,
                                  SECURITY_ATTRIBUTES *unused, DWORD creation, DWORD flags,
                                  HANDLE model) {
    (void)unused;
    PrivateAccess access;
    SECURITY_ATTRIBUTES security = {sizeof security, &access.descriptor, FALSE};
    return describe_private_access(&access)
               ? CreateFileW(path, rights, sharing, &security, creation, flags, model)
               : INVALID_HANDLE_VALUE;
}

void file_create_private(const char *path) {
    wchar_t *wide = wide_path(path);
    HANDLE file = wide ? create_private_file(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                             CREATE_NEW, 0, NULL)
                       : INVALID_HANDLE_VALUE;
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    free(wide);
}

bool file_make_private(const char *path, Error *error) {
    if (!file_exists(path))
        return true;
    PrivateAccess access;
    wchar_t *wide = wide_path(path);
    bool done = (wide && describe_private_access(&access) &&
                 SetFileSecurityW(wide, DACL_SECURITY_INFORMATION, &access.descriptor)) ||
                error_from_windows(error, "cannot keep other accounts out of %s", path);
    free(wide);
    return done;
}
