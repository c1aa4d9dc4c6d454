// The names that later standards added to the library. Under an older standard a program may have its own, so the
// build reserves them, and leaves out the macros among them. The library can still use them itself.
//
// A name that is also a public member's, such as `size`, cannot be changed everywhere. Its declaration has a guard.
#pragma once

#if __cplusplus == 202002L
#pragma glassc reserve range_adaptor_closure
#endif

#if __cplusplus < 201402L
#pragma glassc reserve add_const_t add_cv_t add_lvalue_reference_t add_pointer_t add_rvalue_reference_t \
    add_volatile_t aligned_storage_t aligned_union_t chrono_literals common_type_t conditional_t decay_t enable_if_t \
    index_sequence index_sequence_for integer_sequence is_final is_nothrow_swappable_v is_nothrow_swappable_with_v \
    is_swappable_v is_swappable_with_v literals make_index_sequence make_integer_sequence make_reverse_iterator \
    make_signed_t make_unique make_unsigned_t quoted remove_all_extents_t remove_const_t remove_cv_t remove_extent_t \
    remove_pointer_t remove_reference_t remove_volatile_t result_of_t shared_lock shared_timed_mutex string_literals \
    tuple_element_t underlying_type_t
#pragma glassc reserve __cpp_lib_chrono_udls __cpp_lib_exchange_function __cpp_lib_generic_associative_lookup \
    __cpp_lib_integer_sequence __cpp_lib_integral_constant_callable __cpp_lib_is_final \
    __cpp_lib_make_reverse_iterator __cpp_lib_make_unique __cpp_lib_null_iterators __cpp_lib_quoted_string_io \
    __cpp_lib_robust_nonmodifying_seq_ops __cpp_lib_shared_timed_mutex __cpp_lib_string_udls \
    __cpp_lib_transformation_trait_aliases __cpp_lib_transparent_operators __cpp_lib_tuple_element_t \
    __cpp_lib_tuples_by_type
#endif

#if __cplusplus < 201703L
// g++ has these early, but only in its GNU dialects.
#pragma glassc reserve is_nothrow_swappable is_nothrow_swappable_with is_swappable is_swappable_with void_t \
    __cpp_lib_is_swappable __cpp_lib_void_t
#pragma glassc lacks is_nothrow_swappable is_nothrow_swappable_with is_swappable is_swappable_with void_t

#pragma glassc reserve alignment_of_v any_cast apply as_const bad_any_cast bad_optional_access bad_variant_access \
    basic_string_view bool_constant byte clamp conjunction conjunction_v destroy_at destroy_n disjunction \
    disjunction_v exclusive_scan extent_v for_each_n gcd get_if hardware_constructive_interference_size \
    hardware_destructive_interference_size has_unique_object_representations has_unique_object_representations_v \
    has_virtual_destructor_v holds_alternative in_place in_place_index in_place_index_t in_place_t in_place_type \
    in_place_type_t inclusive_scan invoke invoke_result invoke_result_t is_abstract_v is_aggregate is_aggregate_v \
    is_arithmetic_v is_array_v is_assignable_v is_base_of_v is_bind_expression_v is_class_v is_compound_v is_const_v \
    is_constructible_v is_convertible_v is_copy_assignable_v is_copy_constructible_v is_default_constructible_v \
    is_destructible_v is_empty_v is_enum_v is_error_code_enum_v is_error_condition_enum_v is_final_v \
    is_floating_point_v is_function_v is_fundamental_v is_integral_v is_invocable is_invocable_r is_invocable_r_v \
    is_invocable_v is_literal_type_v is_lvalue_reference_v is_member_function_pointer_v is_member_object_pointer_v \
    is_member_pointer_v is_move_assignable_v is_move_constructible_v is_nothrow_assignable_v \
    is_nothrow_constructible_v is_nothrow_copy_assignable_v is_nothrow_copy_constructible_v \
    is_nothrow_default_constructible_v is_nothrow_destructible_v is_nothrow_invocable is_nothrow_invocable_r \
    is_nothrow_invocable_r_v is_nothrow_invocable_v is_nothrow_move_assignable_v is_nothrow_move_constructible_v \
    is_null_pointer_v is_object_v is_placeholder_v is_pod_v is_pointer_v is_polymorphic_v is_reference_v \
    is_rvalue_reference_v is_same_v is_scalar_v is_signed_v is_standard_layout_v is_trivial_v \
    is_trivially_assignable_v is_trivially_constructible_v is_trivially_copy_assignable_v \
    is_trivially_copy_constructible_v is_trivially_copyable_v is_trivially_default_constructible_v \
    is_trivially_destructible_v is_trivially_move_assignable_v is_trivially_move_constructible_v is_union_v \
    is_unsigned_v is_void_v is_volatile_v launder lcm make_any make_from_tuple make_optional monostate negation \
    negation_v not_fn nullopt nullopt_t optional rank_v ratio_equal_v ratio_greater_equal_v ratio_greater_v \
    ratio_less_equal_v ratio_less_v ratio_not_equal_v reduce reinterpret_pointer_cast sample scoped_lock \
    shared_mutex string_view string_view_literals to_integer transform_exclusive_scan transform_inclusive_scan \
    transform_reduce tuple_size_v u16string_view u32string_view uninitialized_default_construct \
    uninitialized_default_construct_n uninitialized_move uninitialized_move_n uninitialized_value_construct \
    uninitialized_value_construct_n variant variant_alternative variant_alternative_t variant_npos variant_size \
    variant_size_v visit wstring_view
#pragma glassc reserve __cpp_lib_addressof_constexpr __cpp_lib_any __cpp_lib_apply __cpp_lib_array_constexpr \
    __cpp_lib_as_const __cpp_lib_atomic_is_always_lock_free __cpp_lib_bool_constant __cpp_lib_boyer_moore_searcher \
    __cpp_lib_byte __cpp_lib_chrono __cpp_lib_clamp __cpp_lib_gcd_lcm __cpp_lib_hardware_interference_size \
    __cpp_lib_has_unique_object_representations __cpp_lib_hypot __cpp_lib_invoke __cpp_lib_is_aggregate \
    __cpp_lib_is_invocable __cpp_lib_launder __cpp_lib_logical_traits __cpp_lib_make_from_tuple \
    __cpp_lib_map_try_emplace __cpp_lib_node_extract __cpp_lib_nonmember_container_access __cpp_lib_not_fn \
    __cpp_lib_parallel_algorithm \
    __cpp_lib_optional __cpp_lib_raw_memory_algorithms __cpp_lib_sample __cpp_lib_scoped_lock __cpp_lib_shared_mutex \
    __cpp_lib_shared_ptr_weak_type __cpp_lib_string_view __cpp_lib_type_trait_variable_templates \
    __cpp_lib_unordered_map_try_emplace __cpp_lib_variant __cpp_lib_math_special_functions
#endif
