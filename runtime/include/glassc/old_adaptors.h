// The function adaptors of C++98. Lambdas and bind have replaced them, but textbooks use them and g++ keeps them.
#pragma once
#include <glassc/function_objects.h>

namespace std {

template <class Predicate> class unary_negate : public unary_function<typename Predicate::argument_type, bool> {
    Predicate predicate_;

public:
    constexpr explicit unary_negate(const Predicate& predicate) : predicate_(predicate) {}
    constexpr bool operator()(const typename Predicate::argument_type& a) const { return !predicate_(a); }
};
template <class Predicate> constexpr unary_negate<Predicate> not1(const Predicate& predicate) {
    return unary_negate<Predicate>(predicate);
}

template <class Predicate>
class binary_negate
    : public binary_function<typename Predicate::first_argument_type, typename Predicate::second_argument_type, bool> {
    Predicate predicate_;

public:
    constexpr explicit binary_negate(const Predicate& predicate) : predicate_(predicate) {}
    constexpr bool operator()(const typename Predicate::first_argument_type& a,
                              const typename Predicate::second_argument_type& b) const {
        return !predicate_(a, b);
    }
};
template <class Predicate> constexpr binary_negate<Predicate> not2(const Predicate& predicate) {
    return binary_negate<Predicate>(predicate);
}

#define GLASSC_BINDER(position, Fixed, Free, ...) \
    template <class Operation> \
    class binder##position : public unary_function<typename Operation::Free, typename Operation::result_type> { \
    protected: \
        Operation op; \
        typename Operation::Fixed value; \
\
    public: \
        binder##position(const Operation& operation, const typename Operation::Fixed& fixed) \
            : op(operation), value(fixed) {} \
        typename Operation::result_type operator()(const typename Operation::Free& given) const { \
            return op(__VA_ARGS__); \
        } \
        template <class Given, __glassc::when<__is_same(Given, typename Operation::Free)> = 0> \
        typename Operation::result_type operator()(Given& given) const { \
            return op(__VA_ARGS__); \
        } \
    }; \
    template <class Operation, class T> \
    binder##position<Operation> bind##position(const Operation& operation, const T& fixed) { \
        return binder##position<Operation>(operation, typename Operation::Fixed(fixed)); \
    }
GLASSC_BINDER(1st, first_argument_type, second_argument_type, value, given)
GLASSC_BINDER(2nd, second_argument_type, first_argument_type, given, value)
#undef GLASSC_BINDER

template <class A, class Result> class pointer_to_unary_function : public unary_function<A, Result> {
    Result (*function_)(A);

public:
    explicit pointer_to_unary_function(Result (*function)(A) = nullptr) : function_(function) {}
    Result operator()(A a) const { return function_(a); }
};
template <class A, class Result> auto ptr_fun(Result (*function)(A)) {
    return pointer_to_unary_function<A, Result>(function);
}

template <class A, class B, class Result> class pointer_to_binary_function : public binary_function<A, B, Result> {
    Result (*function_)(A, B);

public:
    explicit pointer_to_binary_function(Result (*function)(A, B) = nullptr) : function_(function) {}
    Result operator()(A a, B b) const { return function_(a, b); }
};
template <class A, class B, class Result> auto ptr_fun(Result (*function)(A, B)) {
    return pointer_to_binary_function<A, B, Result>(function);
}

// Defines the adaptors for member functions of no argument and of one. `Named` is the object's type in the typedefs.
#define GLASSC_MEMBER_ADAPTORS(maker, nullary, unary, qualifier, Named, Parameter, access) \
    template <class Result, class T> class nullary : public unary_function<Named, Result> { \
        Result (T::*member_)() qualifier; \
\
    public: \
        explicit nullary(Result (T::*member)() qualifier) : member_(member) {} \
        Result operator()(Parameter object) const { return (object access member_)(); } \
    }; \
    template <class Result, class T, class A> class unary : public binary_function<Named, A, Result> { \
        Result (T::*member_)(A) qualifier; \
\
    public: \
        explicit unary(Result (T::*member)(A) qualifier) : member_(member) {} \
        Result operator()(Parameter object, A a) const { return (object access member_)(a); } \
    }; \
    template <class Result, class T> auto maker(Result (T::*member)() qualifier) { \
        return nullary<Result, T>(member); \
    } \
    template <class Result, class T, class A> auto maker(Result (T::*member)(A) qualifier) { \
        return unary<Result, T, A>(member); \
    }
GLASSC_MEMBER_ADAPTORS(mem_fun, mem_fun_t, mem_fun1_t, , T*, T*, ->*)
GLASSC_MEMBER_ADAPTORS(mem_fun, const_mem_fun_t, const_mem_fun1_t, const, const T*, const T*, ->*)
GLASSC_MEMBER_ADAPTORS(mem_fun_ref, mem_fun_ref_t, mem_fun1_ref_t, , T, T&, .*)
GLASSC_MEMBER_ADAPTORS(mem_fun_ref, const_mem_fun_ref_t, const_mem_fun1_ref_t, const, T, const T&, .*)
#undef GLASSC_MEMBER_ADAPTORS

} // namespace std
