/* Prints the findings on a MinMip call that has no arguments. */
#include <d3dconform_d3d12.h>

#include <stdio.h>

static void print_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    printf("received %s\n", finding->rule);
}

int main(void)
{
    const struct d3dconform_minmip_call call = {0};
    return d3dconform_check_minmip_view(&call, print_finding, NULL).valid;
}
