// The smallest models, for load_quoted(). Of two equal keys the last one counts, so `more` can replace a part of one as
// well as add to it.
#ifndef TESTS_SUPPORT_TINY_MODELS_H
#define TESTS_SUPPORT_TINY_MODELS_H

#define FILTER(more) \
    "{'version':'0.5.4','architecture':'Linear','config':{'receptive_field':2,'bias':false},'weights':[0.5,-2]" more "}"
#define ARRAY(more)                                                                                        \
    "{'input_size':1,'condition_size':1,'channels':1,'kernel_size':1,'dilations':[1],'activation':'Tanh'," \
    "'head_size':1,'head_bias':false" more "}"
#define WAVENET_WITH(config) \
    FILTER(",'architecture':'WaveNet','weights':[1,2,3,4,5,6,7,8],'config':{'head_scale':1," config "}")
#define WAVENET(more) WAVENET_WITH("'layers':[" ARRAY(more) "]")
#define CONTAINER(submodels) FILTER(",'architecture':'SlimmableContainer','config':{'submodels':[" submodels "]}")
#define SUBMODEL(max_value, model) "{'max_value':" #max_value ",'model':" model "}"
#define NEST(model) CONTAINER(SUBMODEL(1, model))
#define SEQUENTIAL_WITH(children, more) \
    FILTER(",'architecture':'Sequential','weights':[],'config':{'models':[" children "]}" more)
#define SEQUENTIAL(children) SEQUENTIAL_WITH(children, "")
#define SLIMMABLE(widths) ",'slimmable':{'method':'slice_channels_uniform','kwargs':{'allowed_channels':" widths "}}"
#define POST_HEAD(more) ",'head':{'channels':1,'out_channels':1,'kernel_sizes':[1],'activation':'ReLU'" more "}"

#endif
