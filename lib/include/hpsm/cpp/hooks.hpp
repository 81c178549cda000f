/** @file
 * The C functions that the library calls, one for each C++ hook.
 *
 * A function or a member function is a template argument, and a lambda with no captures is known by
 * its type, so the compiler can inline those here. Only a lambda with captures is looked up.
 */
#ifndef HPSM_CPP_HOOKS_HPP
#define HPSM_CPP_HOOKS_HPP

#include <hpsm/cpp/call.hpp>
#include <hpsm/cpp/exceptions.hpp>

#include <limits>

HPSM_BEGIN_NAMESPACE

/** @cond */
namespace detail {

/* The `user` of a state or a transition points to an array of its lambdas, with these indexes. */
enum lambda_index {
    enter_index,
    update_index,
    fixed_update_index,
    covered_update_index,
    draw_index,
    pause_index,
    resume_index,
    exit_index,
    initial_index,
    restore_index,
    state_lambda_count,
    guard_index = 0,
    action_index,
    after_index,
    transition_lambda_count
};
using stored_lambda = std::shared_ptr<void>;

struct no_lambda {
    void operator()() const noexcept {}
};

/* In place of no_lambda, it marks a hook that the state's class gave and the user did not set. */
struct from_class : no_lambda {};

template <class Pointer> struct class_of_member { using type = void; };
template <class Member, class Class> struct class_of_member<Member Class::*> {
    using type = Class;
};

template <class Lambda>
constexpr bool needs_storing = !std::is_empty_v<Lambda> || !std::is_trivially_copyable_v<Lambda>;

/* A draw hook's context, which becomes the pointer that the hook asks for. */
struct any_pointer {
    void *pointer;
    template <class T> operator T *() const noexcept { return static_cast<T *>(pointer); }
};

/* A hook that takes only a `void *` wants the context, though it could be given the call. */
template <class Function, class Call>
constexpr bool takes_c_call =
    std::is_invocable_v<Function, decltype(std::declval<Call &>().get())> &&
    !std::is_invocable_v<Function, void *>;

/* Calls `function` with as many of the call and the context as it takes. */
template <class Function, class Call, class... Context>
inline decltype(auto) invoke(Function &&function, Call &call, Context... context) {
    if constexpr (std::is_invocable_v<Function, Call &, Context...>)
        return function(call, context...);
    else if constexpr (std::is_invocable_v<Function, decltype(call.get()), Context...>)
        return function(call.get(), context...);
    else if constexpr (std::is_invocable_v<Function, Call &>)
        return function(call);
    else if constexpr (takes_c_call<Function, Call>)
        return function(call.get());
    else if constexpr (std::is_invocable_v<Function, Context...>)
        return function(context...);
    else {
        static_assert(std::is_invocable_v<Function>,
                      "hpsm: a hook takes `Machine::call &` or nothing. A guard, after_fn or "
                      "on_draw takes `const Machine::call &`, and on_draw may also take a pointer");
        return function();
    }
}

template <auto Member, class Object> struct bound_member {
    /* As the class that declares the member: through a derived one, g++ warns of aliasing. */
    using declarer = typename class_of_member<decltype(Member)>::type;
    std::conditional_t<std::is_const_v<Object>, const declarer, declarer> &object;

    template <class... Arguments>
    auto operator()(Arguments &&...arguments) const
        -> decltype((object.*Member)(std::forward<Arguments>(arguments)...)) {
        return (object.*Member)(std::forward<Arguments>(arguments)...);
    }
};

/* The type that a class names with `using payload = ...`, or void. */
template <class Class, class = void> struct payload_of_class { using type = void; };
template <class Class> struct payload_of_class<Class, std::void_t<typename Class::payload>> {
    using type = typename Class::payload;
};

/* Constructs the state's object, from the call if it takes one and from the payload if any. */
template <class Class, class Call, class... Payload>
inline void construct_from(Call &call, const Payload &...payload) {
    /* C++20 would put the payload in an aggregate's first member. */
    static_assert(sizeof...(Payload) == 0 || !std::is_aggregate_v<Class>,
                  "hpsm: a class with `using payload` needs a constructor to take that");
    object_block<Class> *block = object_block<Class>::of(call.get());
    if constexpr (std::is_constructible_v<Class, Call &, const Payload &...>) {
        block->construct(call.get(), call, payload...);
    } else {
        static_assert(std::is_constructible_v<Class, const Payload &...>,
                      "hpsm: a state's class needs a public constructor that takes `Machine::call "
                      "&`, then `const payload &` if it has `using payload`. The call is optional. "
                      "With on_restore, it also needs one that takes no payload");
        block->construct(call.get(), payload...);
    }
}

/* One hook of the user's: `Function`, or if that is null, a `Lambda`. `Class` is the state's. */
template <class Call, class Owner, class Class, lambda_index Index, auto Function, class Lambda>
struct hook {
    static constexpr bool has_function = !std::is_null_pointer_v<decltype(Function)>;
    using member_of = typename class_of_member<decltype(Function)>::type;
    static constexpr bool is_of_object = std::is_base_of_v<member_of, Class>;

    static_assert(std::is_class_v<Lambda>, "hpsm: name a function or a member function in angle "
                                           "brackets, as in on_enter<&Game::begin>()");
    static_assert(!has_function || std::is_base_of_v<no_lambda, Lambda>,
                  "hpsm: give a hook a function or a lambda, not both");
    static_assert(std::disjunction_v<std::bool_constant<std::is_void_v<member_of> || is_of_object>,
                                     std::is_base_of<member_of, Owner>>,
                  "hpsm: this member belongs neither to the owner nor to the class that was named "
                  "in state<Class>() or from<Class>()");

    /* Gives `use` the thing to call, unless that needs an object which was never constructed. */
    template <class Use> static void find(const hpsm_call *call, Use &&use) {
        if constexpr (is_of_object) {
            object_block<Class> *block = object_block<Class>::of(call);
            if (Class *object = block ? block->object() : nullptr)
                use(bound_member<Function, Class>{*object});
        } else if constexpr (!std::is_void_v<member_of>) {
            use(bound_member<Function, Owner>{*static_cast<Owner *>(hpsm_owner(call))});
        } else if constexpr (has_function) {
            use(Function);
        } else if constexpr (needs_storing<Lambda>) {
            use(*static_cast<Lambda *>(static_cast<stored_lambda *>(hpsm_user(call))[Index].get()));
        } else {
            /* C++17 cannot construct a lambda, but an array of bytes holds any trivial object. */
            alignas(Lambda) unsigned char empty[sizeof(Lambda)] = {};
            use(*reinterpret_cast<Lambda *>(empty));
        }
    }

    template <class Use> static void read_only(const hpsm_call *wrapped, Use &&use) noexcept {
        const Call call(const_cast<hpsm_call *>(wrapped));
        contain([&] { find(wrapped, [&](auto &&function) { use(function, call); }); });
    }

    static void run(hpsm_call *wrapped) noexcept {
        Call call(wrapped);
        contain([&] { find(wrapped, [&](auto &&function) { detail::invoke(function, call); }); });
    }

    /* The next three also begin or end the life of the state's object. */
    static void enter(hpsm_call *wrapped) noexcept {
        using payload = typename payload_of_class<Class>::type;
        Call call(wrapped);
        if constexpr (!std::is_void_v<payload>) {
            const void *checked = hpsm_payload_of(wrapped)->value; /* The library saw its type. */
            contain([&] { construct_from<Class>(call, *static_cast<const payload *>(checked)); });
        } else if constexpr (!std::is_void_v<Class>) {
            contain([&] { construct_from<Class>(call); });
        }
        run(wrapped);
    }

    static void restore(hpsm_call *wrapped) noexcept {
        Call call(wrapped);
        if constexpr (!std::is_void_v<Class>)
            contain([&] { construct_from<Class>(call); });
        run(wrapped);
    }

    static void exit(hpsm_call *wrapped) noexcept {
        run(wrapped);
        if constexpr (!std::is_void_v<Class>)
            contain([&] { object_block<Class>::of(wrapped)->destroy(); });
    }

    static void draw(const hpsm_call *wrapped, void *context) noexcept {
        read_only(wrapped, [&](auto &function, const Call &call) {
            detail::invoke(function, call, any_pointer{context});
        });
    }

    static bool guard(const hpsm_call *wrapped) noexcept {
        bool allows = false;
        read_only(wrapped, [&](auto &function, const Call &call) {
            allows = static_cast<bool>(detail::invoke(function, call));
        });
        return allows;
    }

    static double after(const hpsm_call *wrapped) noexcept {
        double seconds = std::numeric_limits<double>::infinity();
        read_only(wrapped, [&](auto &function, const Call &call) {
            seconds = detail::invoke(function, call);
        });
        return seconds;
    }
};

} // namespace detail
/** @endcond */

HPSM_END_NAMESPACE

#endif
