/* The intercept and the prediction of a linear model. */
#include "models/linear.h"

#include "base/memory.h"
#include "models/vector.h"

/* The baseline that ignores every feature. */
bool
mean_fit_predict(const struct training_set *training, double *answers)
{
	const struct fold *fold = training->fold;

	vector_fill(answers, fold->queries, vector_mean(training->target, fold->rows));
	return true;
}

double *
linear_centred_target(const struct training_set *training)
{
	size_t rows = training->fold->rows;
	double *centred = allocate(rows, sizeof *centred),
	       mean = vector_mean(training->target, rows);

	for (size_t row = 0; row < rows; row++)
		centred[row] = training->target[row] - mean;
	return centred;
}

void
linear_predict(const struct training_set *training, const double *weights, double *answers)
{
	const struct fold *fold = training->fold;

	mean_fit_predict(training, answers);
	for (size_t feature = 0; feature < fold->features; feature++)
		vector_add_scaled(answers, fold_values(fold, feature) + fold->rows, fold->queries,
		                  weights[feature]);
}
