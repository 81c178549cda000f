/** @file
 * Ids and payloads, as the C functions take them.
 */
#ifndef HPSM_CPP_VALUES_HPP
#define HPSM_CPP_VALUES_HPP

#include <hpsm/cpp/namespace.hpp>

#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>

HPSM_BEGIN_NAMESPACE

/** The number of a state or an event, for a C function or table. */
template <class Enum> constexpr hpsm_id id(Enum value) noexcept {
    return static_cast<hpsm_id>(value);
}

/** @cond */
namespace detail {

/* A parameter that takes a value of one enum, or a reserved id such as HPSM_ROOT. */
template <class Enum> struct id_of {
    constexpr id_of(Enum value) noexcept : number(hpsm::id(value)) {}
    constexpr id_of(decltype(HPSM_ROOT) reserved) noexcept : number(reserved) {}
    hpsm_id number;
};

/* With no RTTI, a function's signature is the only place where a compiler spells out a type. */
template <class T> const char *signature() {
#if defined(__GNUC__) || defined(__clang__)
    return __PRETTY_FUNCTION__;
#else
    return __FUNCSIG__;
#endif
}

inline std::string type_in(const std::string &text) {
    const std::string sample = signature<double>();
    const size_t before = sample.rfind("double");
    const size_t after = sample.size() - before - std::strlen("double");
    return text.substr(before, text.size() - before - after);
}

/* Whether the type is in an unnamed namespace or a function, as gcc, clang or MSVC marks those. */
inline bool is_private_type(const std::string &name) {
    for (const char *mark : {"{anonymous}", ")::", ") const::", "<unnamed", "<lambda", "`"})
        if (name.find(mark) != std::string::npos)
            return true;
    return false;
}

/* The library compares names without the word const, which matters in a template's arguments. */
inline void keep_const_in_arguments(std::string &name) {
    size_t at = name.find('<');
    while ((at = name.find("const", at)) != std::string::npos) {
        if (std::strchr("<,( *", name[at - 1]) && std::strchr(">,) *&[", name[at + 5])) {
            name.insert(at, "__");
            at += 2;
        }
        at += 5;
    }
}

/* gcc has its own spelling of some integers, which neither clang nor C programs use. */
inline void respell_integers(std::string &name) {
    static constexpr const char *gcc_and_usual[][2] = {
        {"long long unsigned int", "unsigned long long"},
        {"long unsigned int", "unsigned long"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"short int", "short"}};
    for (const auto &[gcc, usual] : gcc_and_usual)
        for (size_t at; (at = name.find(gcc)) != std::string::npos;)
            name.replace(at, std::strlen(gcc), usual);
}

/* The name is never freed, since a static machine may compare it while the program exits. */
inline const char *make_type_name(const char *signature) {
    std::string name = type_in(signature);
    respell_integers(name);
    keep_const_in_arguments(name);
    const size_t room = name.size() + 32;
    char *text = new char[room];
    /* Another source file may have a private type of the same name, so add what it cannot share. */
    if (is_private_type(name))
        std::snprintf(text, room, "%s@%p", name.c_str(), static_cast<void *>(text));
    else
        std::snprintf(text, room, "%s", name.c_str());
    return text;
}

template <class T> const char *type_name() {
    static const char *const name = make_type_name(signature<T>());
    return name;
}

} // namespace detail
/** @endcond */

/** The tag of a payload type. It has the type's own full name, whatever alias T is written as. */
template <class T> hpsm_type type_of() {
    static_assert(std::is_trivially_copyable_v<T>,
                  "hpsm: a payload is copied byte by byte. Send a pointer to this type instead");
    static_assert(!std::is_array_v<T>,
                  "hpsm: an array is no payload. Send a pointer, or a struct that holds the array");
    return {detail::type_name<std::remove_cv_t<T>>(), sizeof(T), alignof(T)};
}

/** A payload for a C function. It points to `value`, and is valid as long as that is. */
template <class T> hpsm_payload payload_of(const T &value) {
    return {type_of<T>(), std::addressof(value)};
}

/** @cond */
template <class T> void payload_of(const T &&a_temporary_would_be_gone) = delete;
/** @endcond */

/** The payload's value if it is a T, or else null. */
template <class T> const T *read(const hpsm_payload *payload) {
    return static_cast<const T *>(hpsm_payload_as(payload, type_of<T>()));
}

/** @cond */
namespace detail {

/* A parameter that takes any value as a payload, or one that is a payload already, or none. */
class any_payload {
  public:
    any_payload(std::nullptr_t = nullptr) noexcept : chosen_(nullptr) {}
    any_payload(const hpsm_payload *payload) noexcept : chosen_(payload) {}
    any_payload(hpsm_payload *payload) noexcept : chosen_(payload) {}
    any_payload(const hpsm_payload &payload) noexcept : chosen_(&payload) {}
    template <class T> any_payload(const T &value) : made_(payload_of(value)), chosen_(&made_) {}
    any_payload(const any_payload &) = delete;

    const hpsm_payload *get() const noexcept { return chosen_; }

  private:
    hpsm_payload made_;
    const hpsm_payload *chosen_;
};

} // namespace detail
/** @endcond */

HPSM_END_NAMESPACE

#endif
