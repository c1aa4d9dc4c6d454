//! What `-O2` promises to leave out. No program's output would show that one of these had come back, as it might with
//! another release of Cranelift.

use libtest_mimic::Trial;

use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        a_return_leaves_the_stack_pointer_alone,
        a_tested_vptr_settles_virtual_bases,
        a_pipeline_makes_no_call,
        a_frame_that_stays_at_home_is_not_allocated,
    ]
}

#[track_caller]
fn assert_lacks(sandbox: &Sandbox, options: &str, source: &str, wanted: &str, unwanted: &str) {
    sandbox.write("a.cpp", source);
    let code = sandbox.glassc(&format!("lower -O2 --only subject {options} a.cpp")).succeeds().text();
    assert!(code.contains(wanted) && !code.contains(unwanted), "expected `{wanted}` and no `{unwanted}` in:\n{code}");
}

fn a_return_leaves_the_stack_pointer_alone(sandbox: &Sandbox) {
    let source = "int other(int); int subject(int x) { return other(x) + x; }";
    assert_lacks(sandbox, "--emit asm", source, "rbp, rsp", "rsp, rbp");
}

fn a_tested_vptr_settles_virtual_bases(sandbox: &Sandbox) {
    let source = "struct Base { int size; virtual int area(); int subject(); };
        struct Square : virtual Base { int sides; int area() override; };
        int Base::area() { return 0; }
        int Square::area() { return size * sides; }
        int Base::subject() { return area(); }";
    assert_lacks(sandbox, "", source, "->sides", ".offset");
}

fn a_pipeline_makes_no_call(sandbox: &Sandbox) {
    let source = "#include <ranges>
        int subject(int count) {
            using namespace std::views;
            int sum = 0;
            auto is_odd = [](int x) { return x % 2 != 0; };
            for (int x : iota(0, count) | filter(is_odd) | transform([](int x) { return x * x; }) | take(9)) sum += x;
            return sum;
        }";
    assert_lacks(sandbox, "--emit asm", source, "imul", " call ");
}

fn a_frame_that_stays_at_home_is_not_allocated(sandbox: &Sandbox) {
    let source = "#include <coroutine>
        struct Numbers {
            struct promise_type {
                int value;
                Numbers get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
                std::suspend_always initial_suspend() { return {}; }
                std::suspend_always final_suspend() noexcept { return {}; }
                std::suspend_always yield_value(int given) { return value = given, std::suspend_always(); }
                void return_void() {}
                void unhandled_exception() {}
            };
            std::coroutine_handle<promise_type> handle;
            ~Numbers() { handle.destroy(); }
        };
        Numbers up_to(int count) { for (int i = 1; i <= count; ++i) co_yield i; }
        int main(int count, char**) {
            int sum = 0;
            for (Numbers all = up_to(count + 3); all.handle.resume(), !all.handle.done();) sum += all.handle.promise().value;
            return sum;
        }";
    sandbox.write("a.cpp", source);
    sandbox.shell("glassc a.cpp && grep -q _Znwm a.out && glassc -O2 a.cpp && ! grep -q _Znwm a.out").succeeds();
    sandbox.shell("./a.out").exits(10);
}
