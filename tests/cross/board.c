/* Runs a program on QEMU's Cortex-M4 board, mps2-an386, with no C start-up code and no heap.
 * QEMU loads its data, and all its memory is RAM. Prints main's status and the stack it used. */
#include <stddef.h>
#include <stdint.h>

#define UART_DATA (*(volatile uint32_t *)0x40004000)
#define UART_CONTROL (*(volatile uint32_t *)0x40004008)
#define RESET_CONTROL (*(volatile uint32_t *)0xE000ED0C)

enum { UART_TRANSMIT = 1, RESET_REQUEST = 0x05FA0004, STACK_WORDS = 16384, PAINT = 0x5AC35AC3 };

int main(void);
void board_start(void);

static _Alignas(8) volatile uint32_t stack[STACK_WORDS];

static void print(const char *label, size_t number) {
    char digits[12];
    int count = 0;
    do
        digits[count++] = (char)('0' + number % 10);
    while (number /= 10);

    UART_CONTROL = UART_TRANSMIT;
    while (*label)
        UART_DATA = (unsigned char)*label++;
    while (count)
        UART_DATA = (unsigned char)digits[--count];
    UART_DATA = '\n';
}

/* With -no-reboot, a reset ends QEMU. */
static void finish(void) {
    RESET_CONTROL = RESET_REQUEST;
    for (;;) {
    }
}

void board_start(void) {
    enum { OWN_FRAME_WORDS = 32 };
    for (size_t i = 0; i < STACK_WORDS - OWN_FRAME_WORDS; i++)
        stack[i] = PAINT;
    int status = main();
    size_t untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    print("status ", (size_t)status);
    print("stack ", (STACK_WORDS - untouched) * sizeof stack[0]);
    finish();
}

__attribute__((section(".vectors"))) const struct {
    volatile uint32_t *stack_top;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} board_vectors = {stack + STACK_WORDS, board_start, finish, finish};
