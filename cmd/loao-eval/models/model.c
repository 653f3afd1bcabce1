/* The table of models, in the order of the reports. */
#include "models/model.h"

#include "models/vector.h"

/* The baseline that ignores every feature. */
bool
mean_fit_predict(const struct training_set *training, double *answers)
{
	const struct fold *fold = training->fold;

	vector_fill(answers, fold->queries, vector_mean(training->target, fold->rows));
	return true;
}

const struct model models[MODEL_COUNT] = {
    {"mean", "Mean baseline", mean_fit_predict, 1, .is_baseline = true},
    {"ridge", "Ridge", ridge_fit_predict, 1},
    {"lasso", "Lasso", lasso_fit_predict, 1},
    {"forest", "Random Forest", forest_fit_predict, FOREST_PARTS},
    {"boosting", "Gradient Boosting", boosting_fit_predict, 1},
};
