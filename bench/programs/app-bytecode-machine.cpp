// A stack machine: an assembler with labels, a switch over opcodes, call frames, and devices behind a virtual call.
#include <stdio.h>

class Random {
public:
    explicit Random(unsigned long long seed) : state_(seed) {}
    unsigned below(unsigned limit) {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<unsigned>(state_ >> 33) % limit;
    }

private:
    unsigned long long state_;
};

// Volatile, so that the inputs are unknown until run time.
volatile unsigned seed = 4711;

struct Fault {
    const char* reason;
};

template <class T, int Capacity>
class Stack {
public:
    void push(const T& item) {
        if (size_ == Capacity) throw Fault{"stack overflow"};
        items_[size_++] = item;
    }
    T pop() {
        if (size_ == 0) throw Fault{"stack underflow"};
        return items_[--size_];
    }
    T& top() { return items_[size_ - 1]; }
    T& operator[](int index) { return items_[index]; }
    const T& operator[](int index) const { return items_[index]; }
    int size() const { return size_; }
    void shrinkTo(int size) { size_ = size; }

private:
    T items_[Capacity];
    int size_ = 0;
};

enum class Op : unsigned char {
    Push, Load, Store, Add, Subtract, Multiply, Divide, Remainder, Less, Jump, JumpIfZero, Call, Return, Device, Halt
};

struct Instruction {
    Op op;
    int operand = 0;
};

enum Label { Again, Done, Fibonacci, Recurse, Collatz, Step, Even, Count, Reached, Gcd, Euclid, Found, LabelCount };

class Program {
public:
    Program& operator<<(Instruction instruction) {
        code_.push(instruction);
        return *this;
    }
    Program& operator<<(Op op) { return *this << Instruction{op}; }
    Program& operator<<(Label label) {
        addresses_[label] = code_.size();
        return *this;
    }
    void link() {
        for (int at = 0; at < code_.size(); ++at) {
            Op op = code_[at].op;
            if (op == Op::Jump || op == Op::JumpIfZero || op == Op::Call)
                code_[at].operand = addresses_[code_[at].operand];
        }
    }
    const Instruction& operator[](int address) const { return code_[address]; }

private:
    Stack<Instruction, 256> code_;
    int addresses_[LabelCount] = {};
};

using Operands = Stack<long, 1024>;

struct Device {
    virtual ~Device() = default;
    virtual void serve(Operands& stack) = 0;
};
struct Dice : Device {
    explicit Dice(unsigned seed) : random(seed) {}
    void serve(Operands& stack) override { stack.top() = 1 + random.below(static_cast<unsigned>(stack.top())); }
    Random random;
};
struct Printer : Device {
    void serve(Operands& stack) override { digest = digest * 31 + static_cast<unsigned long>(stack.pop()); }
    unsigned long digest = 0;
};

class Machine {
public:
    void attach(Device& device) { devices_.push(&device); }
    void run(const Program& program) {
        frame_ = Frame{0, 0};
        for (;; ++executed_) {
            const Instruction& instruction = program[frame_.next++];
            switch (instruction.op) {
            case Op::Push: stack_.push(instruction.operand); break;
            case Op::Load: stack_.push(local(instruction.operand)); break;
            case Op::Store: local(instruction.operand) = stack_.pop(); break;
            case Op::Add: combine([](long a, long b) { return a + b; }); break;
            case Op::Subtract: combine([](long a, long b) { return a - b; }); break;
            case Op::Multiply: combine([](long a, long b) { return a * b; }); break;
            case Op::Divide: combine([](long a, long b) { return a / divisor(b); }); break;
            case Op::Remainder: combine([](long a, long b) { return a % divisor(b); }); break;
            case Op::Less: combine([](long a, long b) { return a < b; }); break;
            case Op::Jump: frame_.next = instruction.operand; break;
            case Op::JumpIfZero:
                if (stack_.pop() == 0) frame_.next = instruction.operand;
                break;
            case Op::Call: enter(instruction.operand); break;
            case Op::Return: leave(); break;
            case Op::Device: devices_[instruction.operand]->serve(stack_); break;
            case Op::Halt: return;
            }
        }
    }
    unsigned long executed() const { return executed_; }

private:
    struct Frame {
        int next, base;
    };

    static long divisor(long value) {
        if (value == 0) throw Fault{"division by zero"};
        return value;
    }
    template <class Operation>
    void combine(Operation operation) {
        long right = stack_.pop();
        stack_.top() = operation(stack_.top(), right);
    }
    long& local(int slot) { return stack_[frame_.base + slot]; }
    // Every function takes one argument, which is its local 0.
    void enter(int address) {
        callers_.push(frame_);
        frame_ = Frame{address, stack_.size() - 1};
    }
    void leave() {
        long result = stack_.pop();
        stack_.shrinkTo(frame_.base);
        stack_.push(result);
        frame_ = callers_.pop();
    }

    Operands stack_;
    Stack<Frame, 128> callers_;
    Stack<Device*, 4> devices_;
    Frame frame_{};
    unsigned long executed_ = 0;
};

Instruction push(int value) { return {Op::Push, value}; }
Instruction load(int slot) { return {Op::Load, slot}; }
Instruction store(int slot) { return {Op::Store, slot}; }
Instruction jump(Label target) { return {Op::Jump, target}; }
Instruction ifZero(Label target) { return {Op::JumpIfZero, target}; }
Instruction call(Label target) { return {Op::Call, target}; }

Program assemble(int rounds) {
    const Instruction roll{Op::Device, 0}, print{Op::Device, 1};
    Program p;
    p << push(rounds) << Again << load(0) << ifZero(Done);
    p << push(14) << roll << call(Fibonacci) << print;
    p << push(100000) << roll << call(Collatz) << print;
    p << push(1000000) << roll << call(Gcd) << print;
    p << load(0) << push(1) << Op::Subtract << store(0) << jump(Again) << Done << Op::Halt;

    p << Fibonacci << load(0) << push(2) << Op::Less << ifZero(Recurse) << load(0) << Op::Return;
    p << Recurse << load(0) << push(1) << Op::Subtract << call(Fibonacci);
    p << load(0) << push(2) << Op::Subtract << call(Fibonacci) << Op::Add << Op::Return;

    p << Collatz << push(0) << Step << push(1) << load(0) << Op::Less << ifZero(Reached);
    p << load(0) << push(2) << Op::Remainder << ifZero(Even);
    p << load(0) << push(3) << Op::Multiply << push(1) << Op::Add << jump(Count);
    p << Even << load(0) << push(2) << Op::Divide;
    p << Count << store(0) << load(1) << push(1) << Op::Add << store(1) << jump(Step) << Reached << Op::Return;

    // The greatest common divisor of the argument and 720720.
    p << Gcd << push(720720);
    p << Euclid << load(1) << ifZero(Found);
    p << load(1) << load(0) << load(1) << Op::Remainder << store(1) << store(0) << jump(Euclid);
    p << Found << load(0) << Op::Return;
    p.link();
    return p;
}

int main() {
    Dice dice(seed);
    Printer printer;
    Machine machine;
    machine.attach(dice);
    machine.attach(printer);
    try {
        machine.run(assemble(17000));
    } catch (const Fault& fault) {
        printf("fault: %s\n", fault.reason);
    }
    printf("executed %lu\ndigest %lu\n", machine.executed(), printer.digest);
}
