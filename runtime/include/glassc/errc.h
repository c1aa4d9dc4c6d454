// The portable names of the values of errno [system_error.syn].
#pragma once

#include <cerrno>

namespace std {

enum class errc {
    address_family_not_supported = 97, // EAFNOSUPPORT
    address_in_use = 98, // EADDRINUSE
    address_not_available = 99, // EADDRNOTAVAIL
    already_connected = 106, // EISCONN
    argument_list_too_long = 7, // E2BIG
    argument_out_of_domain = 33, // EDOM
    bad_address = 14, // EFAULT
    bad_file_descriptor = 9, // EBADF
    bad_message = 74, // EBADMSG
    broken_pipe = 32, // EPIPE
    connection_aborted = 103, // ECONNABORTED
    connection_already_in_progress = 114, // EALREADY
    connection_refused = 111, // ECONNREFUSED
    connection_reset = 104, // ECONNRESET
    cross_device_link = 18, // EXDEV
    destination_address_required = 89, // EDESTADDRREQ
    device_or_resource_busy = 16, // EBUSY
    directory_not_empty = 39, // ENOTEMPTY
    executable_format_error = 8, // ENOEXEC
    file_exists = 17, // EEXIST
    file_too_large = 27, // EFBIG
    filename_too_long = 36, // ENAMETOOLONG
    function_not_supported = 38, // ENOSYS
    host_unreachable = 113, // EHOSTUNREACH
    identifier_removed = 43, // EIDRM
    illegal_byte_sequence = 84, // EILSEQ
    inappropriate_io_control_operation = 25, // ENOTTY
    interrupted = 4, // EINTR
    invalid_argument = 22, // EINVAL
    invalid_seek = 29, // ESPIPE
    io_error = 5, // EIO
    is_a_directory = 21, // EISDIR
    message_size = 90, // EMSGSIZE
    network_down = 100, // ENETDOWN
    network_reset = 102, // ENETRESET
    network_unreachable = 101, // ENETUNREACH
    no_buffer_space = 105, // ENOBUFS
    no_child_process = 10, // ECHILD
    no_link = 67, // ENOLINK
    no_lock_available = 37, // ENOLCK
    no_message_available = 61, // ENODATA
    no_message = 42, // ENOMSG
    no_protocol_option = 92, // ENOPROTOOPT
    no_space_on_device = 28, // ENOSPC
    no_stream_resources = 63, // ENOSR
    no_such_device_or_address = 6, // ENXIO
    no_such_device = 19, // ENODEV
    no_such_file_or_directory = 2, // ENOENT
    no_such_process = 3, // ESRCH
    not_a_directory = 20, // ENOTDIR
    not_a_socket = 88, // ENOTSOCK
    not_a_stream = 60, // ENOSTR
    not_connected = 107, // ENOTCONN
    not_enough_memory = 12, // ENOMEM
    not_supported = 95, // ENOTSUP
    operation_canceled = 125, // ECANCELED
    operation_in_progress = 115, // EINPROGRESS
    operation_not_permitted = 1, // EPERM
    operation_not_supported = 95, // EOPNOTSUPP
    operation_would_block = 11, // EWOULDBLOCK
    owner_dead = 130, // EOWNERDEAD
    permission_denied = 13, // EACCES
    protocol_error = 71, // EPROTO
    protocol_not_supported = 93, // EPROTONOSUPPORT
    read_only_file_system = 30, // EROFS
    resource_deadlock_would_occur = 35, // EDEADLK
    resource_unavailable_try_again = 11, // EAGAIN
    result_out_of_range = 34, // ERANGE
    state_not_recoverable = 131, // ENOTRECOVERABLE
    stream_timeout = 62, // ETIME
    text_file_busy = 26, // ETXTBSY
    timed_out = 110, // ETIMEDOUT
    too_many_files_open_in_system = 23, // ENFILE
    too_many_files_open = 24, // EMFILE
    too_many_links = 31, // EMLINK
    too_many_symbolic_link_levels = 40, // ELOOP
    value_too_large = 75, // EOVERFLOW
    wrong_protocol_type = 91, // EPROTOTYPE
};

} // namespace std
