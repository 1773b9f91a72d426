#include "rewrite/public/stacks.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "core/buffer.h"
#include "rewrite/rewrite.h"

enum { GUARD_BYTES = 1024 * 1024 };

typedef struct Stack {
    ucontext_t context;
    struct Stack *next;
} Stack;

struct Stacks {
    pthread_mutex_t lock;
    Stack *unused;
};

Stacks *stacks_new(void) {
    Stacks *stacks = must_realloc(NULL, sizeof *stacks);
    *stacks = (Stacks){PTHREAD_MUTEX_INITIALIZER};
    return stacks;
}

void stacks_free(Stacks *stacks) {
    for (Stack *stack = stacks->unused, *next; stack; stack = next) {
        next = stack->next;
        munmap(stack->context.uc_stack.ss_sp, stack->context.uc_stack.ss_size);
        free(stack);
    }
    free(stacks);
}

static Stack *stack_new(void) {
    size_t size = GUARD_BYTES + REWRITE_STACK_BYTES;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) return NULL;
    mprotect(memory, GUARD_BYTES, PROT_NONE);
    Stack *stack = must_realloc(NULL, sizeof *stack);
    *stack = (Stack){.context.uc_stack = {.ss_sp = memory, .ss_size = size}};
    return stack;
}

static void run_on(Stack *stack, void (*body)(void *), void *argument) {
    ucontext_t caller = {0};
    getcontext(&stack->context);
    stack->context.uc_link = &caller;
    /* glibc passes pointers whole, though POSIX promises only ints. */
    makecontext(&stack->context, (void (*)(void))body, 1, argument);
    swapcontext(&caller, &stack->context);
}

void stacks_run(Stacks *stacks, void (*body)(void *), void *argument, Error *error) {
    pthread_mutex_lock(&stacks->lock);
    Stack *stack = stacks->unused;
    if (stack) stacks->unused = stack->next;
    pthread_mutex_unlock(&stacks->lock);
    if (!stack && !(stack = stack_new())) {
        error_set(error, CH_CANNOT_ALLOCATE_MEMORY, "cannot allocate a stack");
        return;
    }
    run_on(stack, body, argument);
    pthread_mutex_lock(&stacks->lock);
    stack->next = stacks->unused;
    stacks->unused = stack;
    pthread_mutex_unlock(&stacks->lock);
}
