#include "render/backends.h"

const struct backend backends[] = {
    {"svg", ".svg", "SVG", .for_web = true, .open = svg_canvas},
    {"png", ".png", "PNG", .binary = true, .for_web = true, .open = png_canvas},
    {"pdf", ".pdf", "PDF", .binary = true, .open = pdf_canvas},
    {"term", ".txt", "text", .for_terminal = true, .open = terminal_canvas},
    {0},
};
