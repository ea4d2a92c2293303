/* Runs the Cortex-M0+'s everyday instructions, some fifty times as fast as rp2040py does.
 *
 * It stops before anything else: a peripheral, an exception, a sleep or a watched address.
 * rp2040py then executes that one instruction. The cycle counts are rp2040py's, and a test holds
 * the two to the same memory at the same cycle.
 */
#include <stdint.h>
#include <string.h>

typedef uint32_t u32;

enum { SP = 13, LR = 14, PC = 15, STOP = 0 };
enum { ROM_BYTES = 0x4000, FLASH_BYTES = 0x200000, RAM_BYTES = 0x42000 };
#define FLASH 0x10000000u
#define RAM 0x20000000u
#define SIO 0xD0000000u

/* `Cpu` in shortcut.py mirrors this. */
typedef struct {
    u32 *r;
    uint8_t *rom, *flash, *ram;
    uint8_t *watched; /* a flag for each halfword address, modulo 65,536 */
    u32 n, z, c, v, masked, event, pending;
    u32 dividend, divisor, quotient, remainder, dirty, locks;
} Cpu;

static inline uint8_t *readable(Cpu *cpu, u32 at) {
    if (at - RAM < RAM_BYTES) return cpu->ram + (at - RAM);
    if (at - FLASH < FLASH_BYTES) return cpu->flash + (at - FLASH);
    return at < ROM_BYTES ? cpu->rom + at : 0;
}

/* MicroPython uses the divider for every look-up in a dict, and a spinlock for every allocation. */
static int read_sio(Cpu *cpu, u32 offset, u32 *value) {
    switch (offset) {
    case 0x00: *value = 0; return 1;
    case 0x60: case 0x68: *value = cpu->dividend; return 1;
    case 0x64: case 0x6C: *value = cpu->divisor; return 1;
    case 0x70: *value = cpu->quotient; cpu->dirty = 0; return 1;
    case 0x74: *value = cpu->remainder; return 1;
    case 0x78: *value = cpu->dirty << 1 | 1; return 1;
    }
    if (offset - 0x100 >= 0x80) return STOP;
    u32 lock = 1u << (offset >> 2 & 31);
    *value = lock & ~cpu->locks;
    cpu->locks |= lock;
    return 1;
}

static int write_sio(Cpu *cpu, u32 offset, u32 value) {
    if (offset - 0x100 < 0x80) {
        cpu->locks &= ~(1u << (offset >> 2 & 31));
        return 1;
    }
    if (offset - 0x60 >= 0x18) return STOP;
    cpu->dirty = 1;
    if (offset >= 0x70) {
        *(offset & 4 ? &cpu->remainder : &cpu->quotient) = value;
        return 1;
    }
    *(offset & 4 ? &cpu->divisor : &cpu->dividend) = value;
    int64_t top = cpu->dividend, bottom = cpu->divisor;
    if (offset & 8) top = (int32_t)top, bottom = (int32_t)bottom;
    cpu->quotient = bottom ? top / bottom : top < 0 ? 1 : -1;
    cpu->remainder = bottom ? top % bottom : top;
    return 1;
}

/* From here on, a function returns the cycles taken, or STOP with nothing changed. */

static inline int load(Cpu *cpu, u32 at, int bytes, int sign, u32 *into) {
    uint8_t *from = readable(cpu, at);
    u32 value = 0;
    if (at & (bytes - 1)) return STOP;
    if (!from) return bytes == 4 && read_sio(cpu, at - SIO, into);
    memcpy(&value, from, bytes);
    *into = !sign ? value : bytes == 1 ? (u32)(int8_t)value : (u32)(int16_t)value;
    return 2;
}

static inline int store(Cpu *cpu, u32 at, int bytes, u32 value) {
    if (at & (bytes - 1)) return STOP;
    if (at - RAM >= RAM_BYTES) return bytes == 4 && write_sio(cpu, at - SIO, value);
    memcpy(cpu->ram + (at - RAM), &value, bytes);
    return 2;
}

static inline u32 tested(Cpu *cpu, u32 value) {
    cpu->n = value >> 31;
    cpu->z = !value;
    return value;
}

static inline u32 add(Cpu *cpu, u32 a, u32 b, u32 carry) {
    uint64_t sum = (uint64_t)a + b + carry;
    cpu->c = sum >> 32;
    cpu->v = (~(a ^ b) & (a ^ (u32)sum)) >> 31;
    return tested(cpu, sum);
}

enum { LEFT, RIGHT, SIGNED, ROTATE };

static inline u32 shift(Cpu *cpu, int kind, u32 value, u32 count) {
    if (!count) return tested(cpu, value);
    if (kind == ROTATE) {
        value = value >> (count & 31) | value << (-count & 31);
        cpu->c = value >> 31;
        return tested(cpu, value);
    }
    if (count > 33) count = 33;
    if (kind == LEFT) {
        cpu->c = (uint64_t)value << count >> 32 & 1;
        return tested(cpu, (uint64_t)value << count);
    }
    int64_t wide = kind == SIGNED ? (int64_t)(int32_t)value : (int64_t)value;
    cpu->c = wide >> (count - 1) & 1;
    return tested(cpu, wide >> count);
}

static inline int holds(Cpu *cpu, u32 condition) {
    u32 met;
    switch (condition >> 1) {
    case 0: met = cpu->z; break;
    case 1: met = cpu->c; break;
    case 2: met = cpu->n; break;
    case 3: met = cpu->v; break;
    case 4: met = cpu->c && !cpu->z; break;
    case 5: met = cpu->n == cpu->v; break;
    default: met = cpu->n == cpu->v && !cpu->z;
    }
    return met ^ (condition & 1);
}

static inline int arithmetic(Cpu *cpu, u32 op, u32 *d, u32 m) {
    switch (op) {
    case 0: *d = tested(cpu, *d & m); break;
    case 1: *d = tested(cpu, *d ^ m); break;
    case 2: case 3: case 4: *d = shift(cpu, op - 2, *d, m & 255); break;
    case 5: *d = add(cpu, *d, m, cpu->c); break;
    case 6: *d = add(cpu, *d, ~m, cpu->c); break;
    case 7: *d = shift(cpu, ROTATE, *d, m & 255); break;
    case 8: tested(cpu, *d & m); break;
    case 9: *d = add(cpu, 0, ~m, 1); break;
    case 10: add(cpu, *d, ~m, 1); break;
    case 11: add(cpu, *d, m, 0); break;
    case 12: *d = tested(cpu, *d | m); break;
    case 13: *d = tested(cpu, *d * m); break;
    case 14: *d = tested(cpu, *d & ~m); break;
    default: *d = tested(cpu, ~m);
    }
    return 1;
}

/* ADD, CMP, MOV, BX and BLX, which reach all sixteen registers. */
static inline int high_registers(Cpu *cpu, u32 *r, u32 op) {
    u32 d = (op >> 4 & 8) | (op & 7), m = op >> 3 & 15, value = r[m] + (m == PC ? 2 : 0);
    switch (op >> 8 & 3) {
    case 0: value += r[d] + (d == PC ? 2 : 0); break;
    case 1: add(cpu, r[d], ~value, 1); return 1;
    case 3:
        if (value >> 28 == 15 || m == PC) return STOP;
        if (op & 0x80) r[LR] = r[PC] | 1;
        d = PC;
    }
    r[d] = value & (d == PC ? ~1u : d == SP ? ~3u : ~0u);
    return 1 + (d == PC);
}

/* Moves the listed low registers to or from the words at `memory`. */
static inline int several(u32 *r, u32 list, uint8_t *memory, int loading) {
    int cycles = 1;
    for (; list; list &= list - 1, memory += 4, cycles++) {
        u32 *one = r + __builtin_ctz(list);
        if (loading) memcpy(one, memory, 4);
        else memcpy(memory, one, 4);
    }
    return cycles;
}

static inline int miscellaneous(Cpu *cpu, u32 *r, u32 op) {
    u32 m = r[op >> 3 & 7], *d = r + (op & 7), bytes = 4 * __builtin_popcount(op & 511), target;
    if (r[SP] - RAM - 36 > RAM_BYTES - 36) return STOP;
    uint8_t *stack = cpu->ram + (r[SP] - RAM);
    switch (op >> 8 & 15) {
    case 0: r[SP] += op & 0x80 ? -(op & 0x7F) * 4 : (op & 0x7F) * 4; return 1;
    case 2:
        if (op & 0x80) *d = m & (op & 0x40 ? 0xFF : 0xFFFF);
        else *d = op & 0x40 ? (u32)(int8_t)m : (u32)(int16_t)m;
        return 1;
    case 5: memcpy(stack - 4, r + LR, 4); /* falls through */
    case 4: r[SP] -= bytes; return several(r, op & 255, stack - bytes, 0);
    case 6:
        if (!(op & 0x10) && cpu->pending) return STOP;
        cpu->masked = op >> 4 & 1;
        return 1;
    case 10:
        if (op & 0xC0) return STOP;
        *d = __builtin_bswap32(m);
        return 1;
    case 12: r[SP] += bytes; return several(r, op & 255, stack, 1);
    case 13:
        memcpy(&target, stack + bytes - 4, 4);
        if (target >> 28 == 15) return STOP;
        r[PC] = target & ~1u;
        r[SP] += bytes;
        return several(r, op & 255, stack, 1) + 2;
    }
    if (op == 0xBF40) cpu->event = 1;
    return op == 0xBF40 || op == 0xBF00;
}

/* BL, the barriers, and reading or writing PRIMASK. */
static inline int wide(Cpu *cpu, u32 *r, u32 op) {
    u32 next;
    if (!load(cpu, r[PC], 2, 0, &next)) return STOP;
    if ((next & 0xD000) == 0xD000) {
        u32 sign = op >> 10 & 1, i1 = !(sign ^ (next >> 13 & 1)), i2 = !(sign ^ (next >> 11 & 1));
        r[LR] = (r[PC] + 2) | 1;
        r[PC] += -sign << 24 | i1 << 23 | i2 << 22 | (op & 0x3FF) << 12 | (next & 0x7FF) << 1;
    } else if (op == 0xF3EF && (next & 0xF0FF) == 0x8010) {
        r[next >> 8 & 15] = cpu->masked;
    } else if (op >> 4 == 0xF38 && next == 0x8810 && !cpu->pending) {
        cpu->masked = r[op & 15] & 1;
    } else if (op != 0xF3BF) {
        return STOP;
    }
    r[PC] += 2;
    return 3;
}

/* PC has already moved past the first halfword. */
static inline int execute(Cpu *cpu, u32 *r, u32 op) {
    u32 *d = r + (op & 7), n = r[op >> 3 & 7], five = op >> 6 & 31, at;
    u32 *high = r + (op >> 8 & 7), byte = op & 255;
    switch (op >> 11) {
    case 0: *d = shift(cpu, LEFT, n, five); return 1;
    case 1: *d = shift(cpu, RIGHT, n, five ? five : 32); return 1;
    case 2: *d = shift(cpu, SIGNED, n, five ? five : 32); return 1;
    case 3:
        at = op & 0x400 ? five & 7 : r[five & 7];
        *d = op & 0x200 ? add(cpu, n, ~at, 1) : add(cpu, n, at, 0);
        return 1;
    case 4: *high = tested(cpu, byte); return 1;
    case 5: add(cpu, *high, ~byte, 1); return 1;
    case 6: *high = add(cpu, *high, byte, 0); return 1;
    case 7: *high = add(cpu, *high, ~byte, 1); return 1;
    case 8: return op & 0x400 ? high_registers(cpu, r, op) : arithmetic(cpu, five & 15, d, n);
    case 9: return load(cpu, ((r[PC] + 2) & ~3u) + byte * 4, 4, 0, high);
    case 10: case 11:
        at = n + r[five & 7];
        switch (op >> 9 & 7) {
        case 0: return store(cpu, at, 4, *d);
        case 1: return store(cpu, at, 2, *d);
        case 2: return store(cpu, at, 1, *d);
        case 3: return load(cpu, at, 1, 1, d);
        case 4: return load(cpu, at, 4, 0, d);
        case 5: return load(cpu, at, 2, 0, d);
        case 6: return load(cpu, at, 1, 0, d);
        default: return load(cpu, at, 2, 1, d);
        }
    case 12: return store(cpu, n + five * 4, 4, *d);
    case 13: return load(cpu, n + five * 4, 4, 0, d);
    case 14: return store(cpu, n + five, 1, *d);
    case 15: return load(cpu, n + five, 1, 0, d);
    case 16: return store(cpu, n + five * 2, 2, *d);
    case 17: return load(cpu, n + five * 2, 2, 0, d);
    case 18: return store(cpu, r[SP] + byte * 4, 4, *high);
    case 19: return load(cpu, r[SP] + byte * 4, 4, 0, high);
    case 20: *high = ((r[PC] + 2) & ~3u) + byte * 4; return 1;
    case 21: *high = r[SP] + byte * 4; return 1;
    case 22: case 23: return miscellaneous(cpu, r, op);
    case 24: case 25: {
        int loading = op & 0x800;
        at = *high;
        if (at & 3 || !readable(cpu, at + 28) || !readable(cpu, at)) return STOP;
        if (!loading && at < RAM) return STOP;
        int cycles = several(r, byte, readable(cpu, at), loading);
        if (!(byte >> (op >> 8 & 7) & 1)) *high = at + 4 * (cycles - 1);
        return cycles;
    }
    case 26: case 27:
        if ((op >> 8 & 15) >= 14) return STOP;
        if (!holds(cpu, op >> 8 & 15)) return 1;
        r[PC] += 2 + (int8_t)byte * 2;
        return 2;
    case 28: r[PC] += 2 + ((int32_t)(op << 21) >> 20); return 2;
    case 30: return wide(cpu, r, op);
    }
    return STOP;
}

/* Returns the cycles run: fewer than `budget` if it had to stop. */
u32 run(Cpu *shared, u32 budget) {
    Cpu cpu = *shared;
    u32 r[16], cycles = 0;
    memcpy(r, cpu.r, sizeof r);
    while (cycles < budget) {
        u32 pc = r[PC];
        uint8_t *code = readable(&cpu, pc & ~1u);
        if (!code || cpu.watched[pc >> 1 & 0xFFFF]) break;
        r[PC] = (pc & ~1u) + 2;
        int taken = execute(&cpu, r, code[0] | code[1] << 8);
        if (!taken) {
            r[PC] = pc;
            break;
        }
        cycles += taken;
    }
    memcpy(cpu.r, r, sizeof r);
    *shared = cpu;
    return cycles;
}
