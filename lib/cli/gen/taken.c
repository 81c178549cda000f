/* The identifiers that a chart's function cannot have.
 *
 * One that the C library has may well compile. But then the library's function would stand in for a
 * missing hook, or the hook for the library's function. The lists are fixed, and not asked of this
 * machine, so that the output is the same everywhere. */
#include "gen.h"

#include <string.h>

enum { LONGEST_IN_LIBRARY = 32 };

static const char keywords[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await "
    "co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "contract_assert decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile while xor xor_eq ";

/* The names that compilers and linkers define, and those of the generated functions' parameters. */
static const char others[] = "main std linux unix i386 end etext edata data_start call hook guard";

/* ISO C, POSIX, and what the GNU and BSD libraries add; in parts, as a string has a limit. */
static const char library_a_to_f[] =
    "L_ctermid L_cuserid L_tmpnam P_tmpdir a64l abort abs accept accept4 access acct acos acosh "
    "addmntent addseverity adjtime adjtimex alarm aligned_alloc alloca alphasort arc4random "
    "arc4random_buf arc4random_uniform arch_prctl asctime asin asinh asprintf assert "
    "at_quick_exit atan atan2 atanh atexit atof atoi atol backtrace backtrace_symbols "
    "backtrace_symbols_fd basename bcmp bcopy bind bind_textdomain_codeset bindresvport "
    "bindtextdomain brk bsd_signal bsearch btowc bzero c16rtomb c32rtomb c8rtomb cabs cacos "
    "cacosh call_once calloc canonicalize canonicalize_file_name capget capset carg casin casinh "
    "catan catanh catclose catgets catopen cbrt ccos ccosh ceil cexp cfgetispeed cfgetospeed "
    "cfmakeraw cfsetispeed cfsetospeed cfsetspeed chdir chflags chmod chown chroot cimag clearenv "
    "clearerr clock clock_adjtime clock_getcpuclockid clock_getres clock_gettime clock_nanosleep "
    "clock_settime clog clog10 clone close close_range closedir closefrom closelog complex "
    "confstr conj connect copy_file_range copysign cos cosh cpow cproj creal creat crypt csin "
    "csinh csqrt ctan ctanh ctermid ctime cuserid daddl daemon daylight dcgettext dcngettext "
    "ddivl delete_module dfmal dgettext difftime dirfd dirname div dl_iterate_phdr dladdr dladdr1 "
    "dlclose dlerror dlinfo dlmopen dlopen dlsym dlvsym dmull dn_comp dn_expand dn_skipname "
    "dngettext dprintf drand48 drem dsqrtl dsubl dup dup2 dup3 duplocale dysize eaccess ecvt "
    "endaliasent endfsent endgrent endhostent endmntent endnetent endnetgrent endprotoent "
    "endpwent endrpcent endservent endsgent endspent endttyent endusershell endutent endutxent "
    "environ erand48 erf erfc err errno error error_at_line error_message_count "
    "error_one_per_line error_print_progname errx euidaccess execl execle execlp execv execve "
    "execveat execvp execvpe exit exp exp10 exp2 explicit_bzero expm1 fabs faccessat fadd "
    "fallocate fchdir fchflags fchmod fchmodat fchown fchownat fclose fcloseall fcntl fcvt "
    "fdatasync fdim fdiv fdopen fdopendir feclearexcept fedisableexcept feenableexcept fegetenv "
    "fegetexcept fegetexceptflag fegetmode fegetround feholdexcept feof feraiseexcept ferror "
    "fesetenv fesetexcept fesetexceptflag fesetmode fesetround fetestexcept fetestexceptflag "
    "feupdateenv fexecve fflush ffma ffs ffsimax fgetc fgetgrent fgetln fgetpos fgetpwent fgets "
    "fgetsgent fgetspent fgetwc fgetws fgetxattr fileno finite flistxattr flock flockfile floor "
    "fma fmax fmaxmag fmemopen fmin fminmag fmod fmtmsg fmul fnmatch fopen fopencookie fork "
    "forkpty fpathconf fpclassify fprintf fpurge fputc fputs fputwc fputws fread free "
    "freeaddrinfo freeifaddrs freelocale fremovexattr freopen frexp fromfp fromfpx fscanf "
    "fsconfig fseek fseeko fsetpos fsetxattr fsmount fsopen fspick fsqrt fstat fstatat fstatfs "
    "fstatvfs fsub fsync ftell ftello ftime ftok ftruncate ftrylockfile ftw funlockfile funopen "
    "futimens futimes futimesat fwide fwprintf fwrite fwscanf ";

static const char library_g_to_m[] =
    "gamma gcvt get_avphys_pages get_current_dir_name get_nprocs get_nprocs_conf get_phys_pages "
    "getaddrinfo getaddrinfo_a getaliasbyname getaliasent getauxval getc getchar getcontext "
    "getcpu getcwd getdate getdate_err getdelim getdents64 getdirentries getdomainname "
    "getdtablesize getegid getentropy getenv geteuid getfsent getfsfile getfsspec getgid getgrent "
    "getgrgid getgrnam getgrouplist getgroups gethostbyaddr gethostbyname gethostbyname2 "
    "gethostent gethostid gethostname getifaddrs getipv4sourcefilter getitimer getline getloadavg "
    "getlogin getmntent getnameinfo getnetbyaddr getnetbyname getnetent getnetgrent getopt "
    "getopt_long getopt_long_only getpagesize getpass getpayload getpeername getpgid getpgrp "
    "getpid getppid getpriority getprotobyname getprotobynumber getprotoent getpt getpw getpwent "
    "getpwnam getpwuid getrandom getresgid getresuid getrlimit getrpcbyname getrpcbynumber "
    "getrpcent getrusage gets getservbyname getservbyport getservent getsgent getsgnam getsid "
    "getsockname getsockopt getsourcefilter getspent getspnam getsubopt gettext gettid "
    "gettimeofday getttyent getttynam getuid getusershell getutent getutid getutline getutmp "
    "getutmpx getutxent getutxid getutxline getw getwc getwchar getwd getxattr glob "
    "glob_pattern_p globfree gmtime grantpt group_member gsignal gtty h_errlist h_nerr hasmntopt "
    "hcreate hdestroy herror hsearch hstrerror htonl htons hypot iconv iconv_close iconv_open "
    "if_freenameindex if_indextoname if_nameindex if_nametoindex ilogb imaginary imaxabs imaxdiv "
    "in6addr_any in6addr_loopback index init_module initgroups initstate innetgr insque ioctl "
    "ioperm iopl iruserok iruserok_af isalnum isalpha isascii isatty isblank iscntrl isctype "
    "isdigit isfdtype isfinite isgraph isgreater isgreaterequal isinf isless islessequal "
    "islessgreater islower isnan isnormal isprint ispunct isspace isunordered isupper iswalnum "
    "iswalpha iswblank iswcntrl iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace "
    "iswupper iswxdigit isxdigit itoa j0 j1 jn jrand48 kevent kill killpg klogctl kqueue l64a "
    "labs lchmod lchown lckpwdf lcong48 ldexp ldiv lfind lgamma lgetxattr link linkat listen "
    "listxattr llabs lldiv llistxattr llogb llrint llround localeconv localtime lockf log log10 "
    "log1p log2 logb login login_tty logout logwtmp longjmp lrand48 lremovexattr lrint lround "
    "lsearch lseek lsetxattr lstat lutimes madvise makecontext mallinfo mallinfo2 malloc mallopt "
    "mblen mbrlen mbrtoc16 mbrtoc32 mbrtoc8 mbrtowc mbsinit mbsnrtowcs mbsrtowcs mbstowcs mbtowc "
    "mcount memalign memccpy memchr memcmp memcpy memfd_create memfrob memmem memmove mempcpy "
    "memrchr memset mincore mkdir mkdirat mkdtemp mkfifo mkfifoat mknod mknodat mkostemp "
    "mkostemps mkstemp mkstemps mktemp mktime mlock mlock2 mlockall mmap modf modify_ldt "
    "moncontrol monstartup mount mount_setattr move_mount mprobe mprotect mrand48 mremap msgctl "
    "msgget msgrcv msgsnd msync mtrace munlock munlockall munmap muntrace ";

static const char library_n_to_ss[] =
    "name_to_handle_at nan nanosleep nearbyint newlocale nextafter nextdown nexttoward nextup "
    "nftw ngettext nice nl_langinfo noreturn nrand48 ntohl ntohs ntp_adjtime ntp_gettime "
    "ntp_gettimex offsetof on_exit open open_by_handle_at open_memstream open_tree "
    "open_wmemstream openat opendir openlog openpty optarg opterr optind optopt "
    "parse_printf_format pathconf pause pclose perror personality pipe pipe2 pivot_root poll "
    "popen pow pow10 ppoll prctl pread preadv preadv2 preadv64v2 printf prlimit process_madvise "
    "process_mrelease process_vm_readv process_vm_writev profil pselect psiginfo psignal ptrace "
    "ptsname putc putchar putenv putgrent putpwent puts putsgent putspent pututline pututxline "
    "putw putwc putwchar pvalloc pwrite pwritev pwritev2 pwritev64v2 qecvt qfcvt qgcvt qsort "
    "quick_exit quotactl raise rand random rawmemchr rcmd rcmd_af re_comp re_compile_fastmap "
    "re_compile_pattern re_exec re_match re_match_2 re_max_failures re_search re_search_2 "
    "re_set_registers re_set_syntax re_syntax_options read readahead readdir readlink readlinkat "
    "readv realloc reallocarray realpath reboot recv recvfrom recvmmsg recvmsg regcomp regerror "
    "regexec regfree remainder remap_file_pages remove removexattr remque remquo rename renameat "
    "renameat2 res_dnok res_hnok res_mailok res_mkquery res_nmkquery res_nquery res_nquerydomain "
    "res_nsearch res_nsend res_ownok res_query res_querydomain res_search res_send revoke rewind "
    "rewinddir rexec rexec_af rexecoptions rindex rint rmdir round roundeven rpmatch rresvport "
    "rresvport_af ruserok ruserok_af ruserpass savectx sbrk scalb scalbln scalbn scandir "
    "scandirat scanf secure_getenv seed48 seekdir select semctl semget semop semtimedop send "
    "sendfile sendmmsg sendmsg sendto setaliasent setbuf setbuffer setcontext setdomainname "
    "setegid setenv seteuid setfsent setfsgid setfsuid setgid setgrent setgroups sethostent "
    "sethostid sethostname setipv4sourcefilter setitimer setjmp setlinebuf setlocale setlogin "
    "setlogmask setmntent setnetent setnetgrent setns setpayload setpayloadsig setpgid setpgrp "
    "setpriority setprotoent setpwent setregid setresgid setresuid setreuid setrlimit setrpcent "
    "setservent setsgent setsid setsockopt setsourcefilter setspent setstate settimeofday "
    "setttyent setuid setusershell setutent setutxent setvbuf setxattr sgetsgent sgetspent "
    "shm_open shm_unlink shmat shmctl shmdt shmget shutdown sigabbrev_np sigaction sigaddset "
    "sigaltstack sigandset sigblock sigdelset sigdescr_np sigemptyset sigfillset siggetmask "
    "sighold sigignore siginterrupt sigisemptyset sigismember siglongjmp signal signalfd signbit "
    "signgam significand sigorset sigpause sigpending sigprocmask sigqueue sigrelse sigreturn "
    "sigset sigsetjmp sigsetmask sigstack sigsuspend sigtimedwait sigwait sigwaitinfo sin sincos "
    "sinh sleep snprintf sockatmark socket socketpair splice sprintf sprofil sqrt srand srand48 "
    "srandom sscanf ssignal ";

static const char library_st_to_z[] =
    "stat statfs statvfs statx stderr stdin stdout stpcpy stpncpy strcasecmp strcasestr strcat "
    "strchr strchrnul strcmp strcoll strcpy strcspn strdup strerror strerrordesc_np "
    "strerrorname_np strfmon strfromd strfromf strfromf128 strfromf32 strfromf32x strfromf64x "
    "strfroml strfry strftime strlcat strlcpy strlen strncasecmp strncat strncmp strncpy strndup "
    "strnlen strpbrk strptime strrchr strsep strsignal strspn strstr strtod strtof strtof128 "
    "strtof32 strtof32x strtof64x strtoimax strtok strtol strtold strtoq strtoul strtoumax "
    "strtouq strverscmp strxfrm stty swab swapcontext swapoff swapon swprintf swscanf symlink "
    "symlinkat sync sync_file_range syncfs syscall sysconf sysinfo syslog system sysv_signal tan "
    "tanh tcdrain tcflow tcflush tcgetattr tcgetpgrp tcgetsid tcsendbreak tcsetattr tcsetpgrp "
    "tdelete tdestroy tee telldir tempnam textdomain tfind tgamma tgkill time timegm timelocal "
    "timer_create timer_delete timer_getoverrun timer_gettime timer_settime times timespec_get "
    "timespec_getres timezone tmpfile tmpnam toascii tolower totalorder totalordermag toupper "
    "towctrans towlower towupper trunc truncate tsearch ttyname ttyslot twalk tzname tzset ualarm "
    "ufromfp ufromfpx ulckpwdf ulimit umask umount umount2 uname ungetc ungetwc unlink unlinkat "
    "unlockpt unreachable unsetenv unshare updwtmp updwtmpx uselocale usleep utime utimensat "
    "utimes utmpname utmpxname va_arg va_copy va_end va_list va_start valloc vasprintf vdprintf "
    "verr verrx versionsort vfork vfprintf vfscanf vfwprintf vfwscanf vhangup vlimit vmsplice "
    "vprintf vscanf vsnprintf vsprintf vsscanf vswprintf vswscanf vsyslog vwarn vwarnx vwprintf "
    "vwscanf wait wait3 wait4 waitid waitpid warn warnx wcpcpy wcpncpy wcrtomb wctob wctomb "
    "wctrans wctype wcwidth wmemchr wmemcmp wmemcpy wmemmove wmempcpy wmemset wordexp wordfree "
    "wprintf write writev wscanf y0 y1 yn ";

/* Beginnings and endings that belong to a library, whatever the rest. */
static const char families[] =
    "hpsm_ HPSM_ aio_ argp_ argz_ cnd_ coro_ envz_ epoll_ ether_ eventfd fanotify_ fmaximum "
    "fminimum fts_ fts64_ gai_ gnu_ inet_ inet6_ inotify_ lio_ malloc_ mcheck mq_ mtx_ ns_name_ "
    "obstack_ pidfd_ pkey_ posix_ printf_ program_invocation_ pthread_ register_printf_ sched_ "
    "sem_ thrd_ timerfd_ tss_ wcs f32 f64 ";
static const char type_ending[] = "_t";

/* A library's function comes in variants with these endings, as in sinf and strtok_r. */
static const char variants[] =
    "_r _l _unlocked 64 f l f16 f32 f32x f64 f64x f128 f128x d32 d64 d128";

bool is_among(const char *list, struct span name) {
    struct span rest = hpsm__span(list);
    for (struct span word; hpsm__span_next_word(&rest, &word);)
        if (word.size == name.size && memcmp(word.text, name.text, name.size) == 0)
            return true;
    return false;
}

bool is_keyword(struct span name) {
    return is_among(keywords, name);
}

static void add_words(struct generator *gen, struct names *set, const char *list) {
    struct span rest = hpsm__span(list);
    for (struct span word; hpsm__span_next_word(&rest, &word);)
        hpsm__scxml_names_add(set, &gen->arena, word);
}

void list_library(struct generator *gen) {
    add_words(gen, &gen->library, library_a_to_f);
    add_words(gen, &gen->library, library_g_to_m);
    add_words(gen, &gen->library, library_n_to_ss);
    add_words(gen, &gen->library, library_st_to_z);
}

static bool is_in_family(const char *name) {
    struct span rest = hpsm__span(families);
    for (struct span word; hpsm__span_next_word(&rest, &word);)
        if (strncmp(name, word.text, word.size) == 0)
            return true;
    return false;
}

static bool is_in_library(const struct generator *gen, struct span name) {
    if (name.size > LONGEST_IN_LIBRARY)
        return false;
    if (hpsm__scxml_names_find(&gen->library, name))
        return true;
    struct span rest = hpsm__span(variants);
    for (struct span word; hpsm__span_next_word(&rest, &word);) {
        if (word.size >= name.size)
            continue;
        struct span stem = {name.text, name.size - word.size};
        if (memcmp(name.text + stem.size, word.text, word.size) == 0 && is_in_library(gen, stem))
            return true;
    }
    return false;
}

bool is_taken(const struct generator *gen, const char *identifier) {
    struct span name = hpsm__span(identifier);
    struct span stem = name;
    bool is_like_a_macro = !strpbrk(identifier, SMALL_LETTERS);
    return is_like_a_macro || is_keyword(name) || is_among(others, name) ||
           hpsm__span_chop(&stem, type_ending) || is_in_family(identifier) ||
           is_in_library(gen, name);
}
