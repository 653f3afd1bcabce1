/* Which columns are parameters, and a key's label. */
#include "measure/key.h"

#include "check.h"

/* The key starts with the row's name, unless there is an x. */
static void
check_key(const char *text, const char *x, const char *wanted)
{
	struct table_options options = {.threads = 1, .rewindable = true};
	struct table *table = table_from_source(source_from_text("test", span_of(text)), &options);
	struct measure measure = measure_choose(table, &MEASURE_DEFAULTS, MEASURE_TO_COMPARE);
	struct names key = {0};

	if (!x)
		key_add_name(&key, table);
	key_add_parameters(&key, table, (struct key_search){&measure, x, NULL, "-k"});
	char *found = names_join(&key);

	CHECK(strcmp(found, wanted) == 0, "%s gives the key %s", text, found);
	free(found);
	names_free(&key);
	table_close(table);
}

static void
check_label(const char *columns, const char *key, const char *wanted)
{
	struct names names = {0};
	struct buffer label = {0};

	names_add_list(&names, columns);
	key_add_label(&label, &names, span_of(key));
	CHECK(strcmp(buffer_string(&label), wanted) == 0, "%s is labelled %s", key, label.text);
	buffer_free(&label);
	names_free(&names);
}

int
main(void)
{
	check_key("name,n,ms\na,1,1\na,2,1\n", NULL, "name, n");
	check_key("name,n,ms\na,1,1\na,1,1\nb,2,1\n", NULL, "name");
	check_key("name,n,flop,ms\na,1,2,1\na,1,2,1\na,2,16,9\na,2,16,9\n", NULL, "name, n");
	check_key("name,tile,ms\na,8,1\na,8,1\na,16,1\na,16,1\n", NULL, "name, tile");
	check_key("name,algo,ms\na,x,1\na,x,1\na,x,1\na,y,1\n", NULL, "name, algo");
	check_key("name,run,host,cycles,ms\na,1,p,10,1\na,2,q,90,9\n", NULL, "name");
	check_key("name,retries,ms\na,0,10\na,0,11\na,1,10\n", NULL, "name");
	check_key("benchmark,parameters,metric,value,unit,process\na,,t,1,s,1\na,,m,9,B,2\n", NULL,
	          "benchmark, parameters, metric");
	check_key("app,nodes,ms\na,1,8\na,2,4\nb,4,9\nb,8,5\n", "nodes", "app");
	check_key("name,ranks,nodes,ms\nB/1,8,1,8\nB/2,16,2,4\n", "nodes", "");
	check_key("name,block_size,ms\na,16,1\na,32,1\n", NULL, "name, block_size");
	check_key("name,count,ms\na,8,1\na,99,9\na,8,1\na,99,9\n", NULL, "name, count");
	check_key("name,epoch,ms\na,1,1\na,2,1\nb,1,5\nb,2,5\n", NULL, "name");
	check_label("kernel,n,note", "gemm\t256\t", "gemm n=256");
	check_label("n", "256", "256");
	return check_finish();
}
